// Decodes the operators and flags that instructions and constant expressions share.

#ifndef BITCODE_READ_OPERATORS_H_
#define BITCODE_READ_OPERATORS_H_

#include <array>
#include <cstdint>

#include "bitcode/read/records.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::read {

// The opcodes of one class by their number in bitcode; kRemoved where there is none.
using OpcodeTable = std::array<Opcode, 16>;

constexpr OpcodeTable OpcodesOf(OpcodeClass opcode_class) {
  OpcodeTable table = {};
  for (int index = 0; index < kOpcodeCount; ++index) {
    if (kOpcodes[index].opcode_class != opcode_class) continue;
    table[kOpcodes[index].code] = static_cast<Opcode>(index);
  }
  return table;
}

inline constexpr OpcodeTable kCasts = OpcodesOf(OpcodeClass::kCast);
inline constexpr OpcodeTable kIntegerOperators = OpcodesOf(OpcodeClass::kIntegerBinary);
inline constexpr OpcodeTable kFloatOperators = OpcodesOf(OpcodeClass::kFloatBinary);
inline constexpr OpcodeTable kUnaryOperators = {Opcode::kFNeg};

CFGKIT_STEP Opcode TakeOpcode(Operands& in, const OpcodeTable& table) {
  const uint64_t code = in.Take();
  if (code < table.size() && table[code] != Opcode::kRemoved) [[likely]] {
    return table[code];
  }
  in.records().FailUnknown("operator", code);
  return table[0];
}

CFGKIT_STEP Predicate TakePredicate(Operands& in) {
  const uint64_t code = in.Take();
  const bool known = code <= static_cast<uint64_t>(Predicate::kTrue) ||
                     (code >= static_cast<uint64_t>(Predicate::kEq) &&
                      code <= static_cast<uint64_t>(Predicate::kSle));
  return static_cast<Predicate>(known ? code : in.records().FailUnknown("predicate", code));
}

// Old files say `fast` with bit 0 alone, and `inbounds` without the `nusw` that it implies.
inline uint8_t DecodeFlags(Records& in, Opcode opcode, uint64_t stored) {
  if (stored == 0) return 0;
  uint8_t known = 0;
  const FlagFamily family = InfoOf(opcode).flags;
  if (family == FlagFamily::kGep && (stored & 1) != 0) stored |= kGepInBounds;
  if (family == FlagFamily::kUnsignedToFloat) {
    return (stored & kNonNeg) | DecodeFlags(in, Opcode::kSIToFP, stored >> 1);
  }
  if (family == FlagFamily::kFastMath || family == FlagFamily::kCastFastMath ||
      family == FlagFamily::kSignedToFloat) {
    if ((stored & 1) != 0) stored = (stored | kAllFastMath) - 1;
    known = kAllFastMath;
  } else {
    for (const FlagInfo& flag : FlagsOf(family)) known |= flag.bits;
  }
  return (stored & ~uint64_t{known}) == 0 ? stored : in.FailUnknown("flags", stored);
}

}  // namespace cfgkit::read

#endif  // BITCODE_READ_OPERATORS_H_
