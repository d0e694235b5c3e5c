// The abbreviations of each block. A record takes the first with its code that it fits, or else
// none, so these tables decide only the size of a file.

#ifndef BITCODE_WRITE_ABBREVIATIONS_H_
#define BITCODE_WRITE_ABBREVIATIONS_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include "bitcode/record_layouts.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/codes.h"

namespace cfgkit::write {

class Shape {
 public:
  constexpr Shape(uint32_t code, std::initializer_list<AbbreviationField> operands)
      : fields_{AbbreviationField::Literal(code)}, size_(1 + operands.size()) {
    std::ranges::copy(operands, fields_.begin() + 1);
  }

  constexpr uint64_t code() const { return fields_[0].value; }
  constexpr std::span<const AbbreviationField> fields() const { return {fields_.data(), size_}; }

 private:
  std::array<AbbreviationField, 22> fields_;
  size_t size_;
};

namespace shapes {

using Field = AbbreviationField;
inline constexpr Field kArray = Field::Array();
inline constexpr Field kZero = Field::Literal(0);
inline constexpr Field kBit = Field::Fixed(1);
inline constexpr Field kPair = Field::Fixed(2);
inline constexpr Field kNibble = Field::Fixed(4);
inline constexpr Field kAscii = Field::Fixed(7);
inline constexpr Field kByte = Field::Fixed(8);
inline constexpr Field kSmall = Field::Vbr(6);  // Such as the distance to a value.
inline constexpr Field kIndex = Field::Vbr(7);  // Of a type, block or metadata entry.
inline constexpr Field kLarge = Field::Vbr(8);

inline constexpr uint64_t kPlainCall = uint64_t{1} << layout::kExplicitCalleeTypeBit;
inline constexpr uint64_t kTailCall = kPlainCall | uint64_t{1} << layout::kTailBit;

inline constexpr std::array<Shape, 0> kNone = {};

// The long rows are for the usual variable and function of a recent release.
inline constexpr Shape kModule[] = {
    {module_code::kGlobalVar,
     {kLarge, kSmall, kIndex, kSmall, kLarge, kSmall, kNibble, kZero, kPair, kZero,
      kPair,  kZero,  kZero,  kSmall, kZero,  kBit,   kZero,   kZero, kZero, kZero}},
    {module_code::kFunction,
     {kLarge, kSmall, kIndex, kSmall, kBit,  kSmall, kSmall, kNibble, kZero, kPair, kZero,
      kPair,  kZero,  kZero,  kSmall, kZero, kSmall, kBit,   kZero,   kZero, kZero}},
    {module_code::kGlobalVar, {kLarge, kSmall, kIndex, kSmall, kLarge, kArray, Field::Vbr(3)}},
    {module_code::kFunction, {kLarge, kSmall, kIndex, kArray, Field::Vbr(3)}},
    {module_code::kComdat, {kLarge, kSmall, Field::Fixed(3)}},
};

inline constexpr Shape kAttributeGroups[] = {{attribute_code::kGroup, {kArray, kLarge}}};

inline constexpr Shape kTypes[] = {
    {type_code::kPointer, {kIndex, kZero}},
    {type_code::kArray, {kLarge, kIndex}},
    {type_code::kFunction, {kBit, kArray, kIndex}},
    {type_code::kStructAnon, {kBit, kArray, kIndex}},
    {type_code::kStructNamed, {kBit, kArray, kIndex}},
    {type_code::kStructName, {kArray, Field::Char6()}},
    {type_code::kStructName, {kArray, kByte}},
};

inline constexpr Shape kAttachmentKinds[] = {{metadata_code::kKind, {kSmall, kArray, kAscii}}};

// Every body may have the blocks below, so BLOCKINFO defines their abbreviations.

inline constexpr Shape kConstants[] = {
    {constant_code::kSetType, {kIndex}},
    {constant_code::kNull, {}},
    {constant_code::kInteger, {kLarge}},
    {constant_code::kFloat, {Field::Fixed(32)}},
    {constant_code::kAggregate, {kArray, kIndex}},
    {constant_code::kString, {kArray, kByte}},
    {constant_code::kCstring, {kArray, kAscii}},
    {constant_code::kCstring, {kArray, kByte}},
    {constant_code::kData, {kArray, kLarge}},
    {constant_code::kCast, {kNibble, kIndex, kLarge}},
    {constant_code::kInboundsGep, {kArray, kIndex}},
};

inline constexpr Shape kMetadata[] = {
    {metadata_code::kStrings, {kSmall, kSmall, Field::Blob()}},
    {metadata_code::kStringOld, {kArray, kByte}},
    {metadata_code::kName, {kArray, kByte}},
    {metadata_code::kValue, {kIndex, kIndex}},
    {metadata_code::kNode, {kArray, kIndex}},
    {metadata_code::kLocation, {kBit, kIndex, kLarge, kIndex, kIndex, kZero}},
    {metadata_code::kLocation, {kBit, kIndex, kLarge, kIndex, kIndex, kZero, kZero, kZero}},
    {metadata_code::kLocation, {kBit, kIndex, kLarge, kIndex, kIndex, kBit, kSmall, kNibble}},
};

inline constexpr Shape kAttachments[] = {{metadata_code::kAttachment, {kIndex, kSmall, kIndex}}};

inline constexpr Shape kNames[] = {
    {value_symtab_code::kEntry, {kLarge, kArray, Field::Char6()}},
    {value_symtab_code::kEntry, {kLarge, kArray, kByte}},
    {value_symtab_code::kBlockEntry, {kLarge, kArray, Field::Char6()}},
    {value_symtab_code::kBlockEntry, {kLarge, kArray, kByte}},
};

inline constexpr Shape kFunction[] = {
    {function_code::kLoad, {kSmall, kIndex, kNibble, kZero}},
    {function_code::kStore, {kSmall, kSmall, kNibble, kZero}},
    {function_code::kAlloca, {kIndex, kIndex, kLarge, kLarge}},
    {function_code::kGep, {Field::Fixed(3), kIndex, kArray, kSmall}},
    {function_code::kCast, {kSmall, kIndex, kNibble}},
    {function_code::kCast, {kSmall, kIndex, kNibble, kByte}},
    {function_code::kBinop, {kSmall, kSmall, kNibble}},
    {function_code::kBinop, {kSmall, kSmall, kNibble, kByte}},
    {function_code::kCmp, {kSmall, kSmall, Field::Fixed(6)}},
    {function_code::kSelect, {kSmall, kSmall, kSmall}},
    {function_code::kPhi, {kIndex, kArray, kSmall}},
    {function_code::kExtractElement, {kSmall, kSmall}},
    {function_code::kInsertElement, {kSmall, kSmall, kSmall}},
    {function_code::kExtractValue, {kSmall, kNibble}},
    {function_code::kCall, {kSmall, Field::Literal(kTailCall), kIndex, kIndex, kArray, kSmall}},
    {function_code::kCall, {kSmall, Field::Literal(kPlainCall), kIndex, kIndex, kArray, kSmall}},
    {function_code::kCall, {kSmall, Field::Fixed(layout::kFastMathBit + 1), kArray, kSmall}},
    {function_code::kBr, {kIndex}},
    {function_code::kBr, {kIndex, kIndex, Field::Vbr(3)}},
    {function_code::kRet, {}},
    {function_code::kRet, {kSmall}},
    {function_code::kUnreachable, {}},
    {function_code::kDebugLoc, {kIndex, kLarge, kIndex, kIndex}},
    {function_code::kDebugLoc, {kIndex, kLarge, kIndex, kIndex, kZero}},
    {function_code::kDebugLoc, {kIndex, kLarge, kIndex, kIndex, kBit, kSmall, kNibble}},
    {function_code::kDebugLocAgain, {}},
    {function_code::kDebugValueSimple, {kIndex, kIndex, kIndex, kSmall}},
    {function_code::kDebugValue, {kIndex, kIndex, kIndex, kIndex}},
};

inline constexpr Shape kStringTable[] = {{table_code::kBlob, {Field::Blob()}}};

}  // namespace shapes
}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_ABBREVIATIONS_H_
