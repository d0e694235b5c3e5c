// Before LLVM 20 and 21, what marks a kernel and bounds its launch is not its calling convention
// and attributes but an entry of `!nvvm.annotations`.

#ifndef PASSES_CONVERT_NVVM_ANNOTATIONS_H_
#define PASSES_CONVERT_NVVM_ANNOTATIONS_H_

#include "passes/convert/conversion.h"

namespace cfgkit::convert {

// Adds the entries that the target needs. A later release reads the old ones. For libNVVM, it also
// states the version of the IR.
void AddNvvmAnnotations(Conversion& conversion);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_NVVM_ANNOTATIONS_H_
