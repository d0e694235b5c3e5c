// Fits the properties of globals, and of the module itself, to the target.

#ifndef PASSES_CONVERT_GLOBALS_H_
#define PASSES_CONVERT_GLOBALS_H_

#include <cstdint>

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Before LLVM 14, an alignment has five bits.
inline constexpr Alignment kLargestOldAlignment = AlignmentOf(1U << 29);

void ConvertGlobals(Conversion& conversion);

LlvmVersion FirstWithConvention(uint16_t convention);
// Refuses it in `user` if the target lacks it.
void CheckConvention(Conversion& conversion, GlobalId user, uint16_t convention);

// What `RemoveDeadIntrinsics` would refuse, for a module that still has calls that were refused.
void RefuseAddressesOfRetired(const Module& module, Report& report);

// Removes the declarations of intrinsics that are retired, new, or lacked by the release, if they
// have no use. This is the last step, since it renumbers the globals.
void RemoveDeadIntrinsics(Module& module, LlvmVersion release, GlobalId first_new, Report& report);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_GLOBALS_H_
