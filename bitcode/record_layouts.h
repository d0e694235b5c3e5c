// How records pack their operands, for the reader and the writer.

#ifndef BITCODE_RECORD_LAYOUTS_H_
#define BITCODE_RECORD_LAYOUTS_H_

#include <cstddef>
#include <cstdint>

#include "bitcode/stream/codes.h"
#include "cfg/ir/dialect.h"

namespace cfgkit::layout {

// A signed number has its sign in the low bit; "minus zero" stands for the least.
constexpr uint64_t EncodeSigned(int64_t number) {
  const auto bits = static_cast<uint64_t>(number);
  return number >= 0 ? bits << 1 : -bits << 1 | 1;
}
constexpr int64_t DecodeSigned(uint64_t bits) {
  const uint64_t magnitude = bits == 1 ? uint64_t{1} << 63 : bits >> 1;
  return static_cast<int64_t>((bits & 1) != 0 ? -magnitude : magnitude);
}

// The values of the module's VERSION record.
enum ModuleVersion : uint8_t { kAbsoluteOperands, kRelativeOperands, kNamesInStringTable };

// The number that precedes each attribute of a group.
namespace attribute_form {
enum : uint8_t {
  kFlag = 0,
  kInteger = 1,
  kKey = 3,
  kKeyAndValue = 4,
  kTypeLeftOut = 5,
  kType = 6,
  kRange = 7,
  kRangeList = 8,
};
}  // namespace attribute_form

// How many operands follow the name of a global since a release, the newest first.
struct SizeSince {
  size_t size;
  LlvmVersion since;
};
inline constexpr SizeSince kVariableSizes[] = {
    {18, Llvm(18)}, {17, Llvm(15)}, {16, Llvm(9)}, {14, Llvm(6)}, {12, Llvm(3, 5)}};
inline constexpr SizeSince kFunctionSizes[] = {{20, Llvm(23)},  {19, Llvm(9)},    {17, Llvm(8)},
                                               {16, Llvm(6)},   {15, Llvm(3, 7)}, {14, Llvm(3, 6)},
                                               {12, Llvm(3, 5)}};

// The bits of a variable's second operand. The address space is above them.
inline constexpr int kConstantVariableBit = 0;
inline constexpr int kExplicitVariableTypeBit = 1;
inline constexpr int kVariableAddressSpaceShift = 2;

// The bits of a call's second operand. The calling convention lies between the first two.
inline constexpr int kTailBit = 0;
inline constexpr int kMustTailBit = 14;
inline constexpr int kExplicitCalleeTypeBit = 15;
inline constexpr int kNoTailBit = 16;
inline constexpr int kFastMathBit = 17;
// An invoke has this beside its calling convention instead.
inline constexpr uint64_t kExplicitInvokeType = 1U << 13;

// The bits of an alloca's fourth operand. The alignment is split round the flags.
inline constexpr int kInAllocaBit = 5;
inline constexpr int kExplicitAllocaTypeBit = 6;
inline constexpr int kSwiftErrorBit = 7;
inline constexpr int kHighAlignmentShift = 8;

// This is added to the operation of an `atomicrmw elementwise`.
inline constexpr uint64_t kElementwiseRmw = 32;

// In an operand bundle, this comes before an operand that is metadata.
inline constexpr uint64_t kMetadataMark = 0x80000000;

}  // namespace cfgkit::layout

#endif  // BITCODE_RECORD_LAYOUTS_H_
