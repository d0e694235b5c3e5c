// Builds the worker loop of a generic OpenMP kernel.

#ifndef PASSES_OPENMP_WORKER_LOOP_H_
#define PASSES_OPENMP_WORKER_LOOP_H_

#include "absl/status/status.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/module.h"

namespace cfgkit::openmp {

// Whether the module has a private copy of the runtime from which something that the loop calls has
// been deleted. A declaration would find another copy, with other state.
bool HasPrunedRuntime(const Module& module, const Kernel& kernel);

// Puts the loop on the kernel's worker edge, and turns off the runtime's, which it must be using.
// Fails if the module declares a runtime function with an unexpected type.
absl::Status AddWorkerLoop(Module& module, const Kernel& kernel);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_WORKER_LOOP_H_
