// The edits that make a function an OpenMP kernel.

#ifndef PASSES_OPENMP_SCAFFOLDING_H_
#define PASSES_OPENMP_SCAFFOLDING_H_

#include "absl/status/status.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::openmp {

// As MakeOpenMpKernel, once its conditions are known to hold.
absl::Status AddScaffolding(Module& module, GlobalId function, KernelMode mode);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_SCAFFOLDING_H_
