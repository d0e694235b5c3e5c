// Fits the instructions of every function to the target.

#ifndef PASSES_CONVERT_INSTRUCTIONS_H_
#define PASSES_CONVERT_INSTRUCTIONS_H_

#include <span>
#include <string_view>

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Drops flags, expands instructions and intrinsics, and refuses what has no equal. A block in which
// only flags change is not rewritten.
void ConvertInstructions(Conversion& conversion);

// Those of the flags of an instruction or constant expression that the target has.
uint8_t KeptFlags(const Conversion& conversion, Opcode opcode, uint8_t flags);
// Before LLVM 8, no bitcast turns a vector of one pointer into a pointer, though one may do the
// reverse.
bool IsLackedBitCast(const Conversion& conversion, const IrView& ir, ValueId operand, TypeId type);

// A tag that has a meaning, and that came after LLVM 7.
struct BundleRelease {
  std::string_view tag;
  int since;
};
std::span<const BundleRelease> BundleReleases();

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_INSTRUCTIONS_H_
