// The schema of metadata nodes: for each kind, the layouts that its record has had since LLVM 3.7.

#ifndef CFG_IR_SCHEMA_METADATA_H_
#define CFG_IR_SCHEMA_METADATA_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/metadata.h"

namespace cfgkit {

// What a field holds, and so how assembly spells it.
enum class FieldForm : uint8_t {
  // References. A file holds 0 for null and else the id plus one, except for kPlainNode.
  kNode,          // Any metadata. Before LLVM 3.9 a type may be the string that identifies it.
  kPlainNode,     // A file holds the id itself, so it is never null.
  kString,        // Null for an empty string.
  kSignedNode,    // As kNode, but a constant i64 is spelt as a bare signed number.
  kUnsignedNode,  // Likewise, unsigned.
  kBoundNode,     // As kNode, but `!DIExpression(DW_OP_consts, N)` is spelt N.

  kUnsigned,
  kSigned,   // Two's complement.
  kRotated,  // See `RotateSign`.
  kPlusOne,  // 0 if absent, else the number plus one.
  kBool,
  kFlagBit,   // A boolean that is `kSecondFlagBit` of the word of flags.
  kBitWidth,  // Of the enumerator's value, whose words are the tail. Assembly spells the value.
  kPtrAuth,   // The several `ptrAuth...` fields of assembly, packed into one; 0 if absent.

  // Numbers with keywords.
  kTag,
  kEncoding,
  kLanguage,  // `sourceLanguageName` instead, if it has `kLanguageNameBit`.
  kCallingConvention,
  kVirtuality,
  kMacroType,
  kEmissionKind,
  kNameTableKind,
  kChecksumKind,
  kEnumKind,
  kFixedPointKind,
  kLanguageDialect,
  kFlags,            // A set of DIFlag keywords.
  kSubprogramFlags,  // A set of DISPFlag keywords.
};

constexpr bool IsReference(FieldForm form) { return form <= FieldForm::kBoundNode; }

// Field 0 of every debug-info node is its word of flags. The other bits tell layouts apart.
inline constexpr uint64_t kDistinctBit = 1;
inline constexpr uint64_t kSecondFlagBit = 2;

// Since LLVM 23, a fixed-point type's record has fields after its tail. The model holds them before
// the tail, so that each has a fixed position, and then sets this bit, which no file has.
inline constexpr uint8_t kMovedFieldsBit = 0x80;
inline constexpr uint32_t kMovedFieldCount = 3;

inline constexpr uint64_t kLanguageNameBit = uint64_t{1} << 63;

// The sign goes in the low bit, and a negative number is inverted.
constexpr uint64_t RotateSign(int64_t value) {
  const uint64_t shifted = static_cast<uint64_t>(value) << 1;
  return value < 0 ? ~shifted : shifted;
}
constexpr int64_t UnrotateSign(uint64_t bits) {
  return static_cast<int64_t>((bits & 1) != 0 ? ~(bits >> 1) : bits >> 1);
}

struct MetadataField {
  uint8_t position;  // In the record and the node.
  std::string_view name;
  FieldForm form;
  // The first release that writes it. A shorter record lacks it.
  LlvmVersion since = kOldestLlvm;
  // Whether assembly spells it even when it is `absent` or null.
  bool always = false;
  // What a number holds when assembly or a short record leaves it out.
  uint64_t absent = 0;
  // Whether assembly no longer has it.
  bool retired = false;
};

// What follows the fields of a layout.
enum class LayoutTail : uint8_t {
  kNone,        // Nothing that we know. A newer LLVM may have added fields.
  kReferences,  // A tuple's operands, or the `operands` of a GenericDINode.
  kOperations,  // The operations of a DIExpression, each followed by its arguments.
  kWords,       // An enumerator's value, low word first. Each is signed as bitcode's integers are.
  kFraction,    // Twice: a count of words times 2^32 plus a bit width, then words as in kWords.
};

struct MetadataLayout {
  // Whether field `position` is a reference, and whether a file holds it as a plain id.
  bool IsReference(size_t position) const {
    return position < full_size ? (references >> position & 1) != 0
                                : tail == LayoutTail::kReferences;
  }
  bool IsPlainReference(size_t position) const {
    return position < full_size && (plain_references >> position & 1) != 0;
  }

  // The number of fields that `version` writes, without the tail.
  uint32_t SizeIn(LlvmVersion version) const;
  // Null if there is no such field.
  const MetadataField* Find(std::string_view name) const;

  MetadataKind kind;
  LlvmVersion since;
  // A record has this layout if it has these flags and from `least_size` to `most_size` fields.
  uint8_t flag_mask;
  uint8_t flags;
  uint32_t least_size;
  uint32_t most_size;
  // In the order of assembly. A position that none has is a flag word, or holds 0.
  std::span<const MetadataField> fields;
  LayoutTail tail;
  uint32_t full_size;         // Where the tail starts.
  uint32_t references;        // A bit for each position below `full_size`.
  uint32_t plain_references;  // Those of them that are kPlainNode.
};

// "DISubprogram". Empty if the kind is no debug-info node; any record code may be asked.
std::string_view NodeName(MetadataKind kind);
// kUnknown if there is no such node.
MetadataKind FindNodeKind(std::string_view name);

// The layout of a record of `size` operands whose first is `flags`. Null if it is too short, or if
// the kind or flags are unknown. Every tuple has one layout, which is all tail.
const MetadataLayout* FindLayout(MetadataKind kind, size_t size, uint64_t flags);
inline const MetadataLayout* FindLayout(MetadataView node) {
  return FindLayout(node.kind(), node.size(), node.size() == 0 ? 0 : node.field(0));
}

// The layout that `version` writes: `SizeIn(version)` fields, of which the first is `flags` with
// kDistinctBit as needed. Null if that release lacks the kind.
const MetadataLayout* LayoutIn(MetadataKind kind, LlvmVersion version);

// A field by name, as its `FieldForm` stores it, which for a size may be an id. None if the node
// lacks it. For the number that a field stands for, see `FindField` in cfg/ir/metadata_fields.h.
std::optional<uint64_t> FindRawField(MetadataView node, std::string_view name);
// None, too, if the field is null or no reference.
MetadataId FindReference(MetadataView node, std::string_view name);

// Calls `visit(position, target)` for each reference of a node with that layout, null or not.
template <typename Visit>
void ForEachReferenceField(MetadataView node, const MetadataLayout& layout, Visit visit) {
  for (uint32_t left = layout.references; left != 0; left &= left - 1) {
    const uint32_t position = std::countr_zero(left);
    if (position >= node.size()) return;
    visit(position, node.reference(position));
  }
  if (layout.tail != LayoutTail::kReferences) return;
  for (uint32_t position = layout.full_size; position < node.size(); ++position) {
    visit(position, node.reference(position));
  }
}

// The same for those that are not null, of any entry.
template <typename Visit>
void ForEachReference(MetadataView node, Visit visit) {
  const MetadataLayout* layout = node.is_node() ? FindLayout(node) : nullptr;
  if (layout == nullptr) return;
  ForEachReferenceField(node, *layout, [&](uint32_t position, MetadataId target) {
    if (target) visit(position, target);
  });
}

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_METADATA_H_
