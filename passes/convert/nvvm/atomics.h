// The atomic instructions that NVPTX had only as intrinsics, or that libNVVM lacks.

#ifndef PASSES_CONVERT_NVVM_ATOMICS_H_
#define PASSES_CONVERT_NVVM_ATOMICS_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Before ConvertInstructions, which would make loops of some.
void LowerNvvmAtomics(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_NVVM_ATOMICS_H_
