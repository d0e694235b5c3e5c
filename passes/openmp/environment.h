// The globals that tell today's OpenMP runtime how to run a kernel.

#ifndef PASSES_OPENMP_ENVIRONMENT_H_
#define PASSES_OPENMP_ENVIRONMENT_H_

#include <string_view>

#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/openmp/launch_bounds.h"

namespace cfgkit::openmp {

// Adds the environment of the kernel with this name, and returns a generic pointer to it. The
// workers of a generic kernel wait in the runtime's loop. The module must have opaque pointers.
ValueId AddKernelEnvironment(Module& module, std::string_view kernel_name, KernelMode mode,
                             const LaunchBounds& bounds, const LaunchAbi& abi);

// Makes an environment that asks for the runtime's worker loop do without it.
void TurnOffRuntimeLoop(Module& module, GlobalId environment);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_ENVIRONMENT_H_
