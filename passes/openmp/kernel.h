// The pass `openmp-kernel`: turns a plain function into a kernel for the OpenMP device runtime of
// LLVM 19 to 23.

#ifndef PASSES_OPENMP_KERNEL_H_
#define PASSES_OPENMP_KERNEL_H_

#include "absl/status/status.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/pass_info.h"

namespace cfgkit {

// Gives the function a kernel's calling convention, linkage and environment, a slot of 8 bytes for
// each parameter, and one more parameter through which the runtime passes its launch environment:
// the first, or from LLVM 23 the last. The body becomes the user code:
//
//   entry:        allocas, the init call;  to user_code if it returned -1, else to exit
//   user_code:    the body, whose returns lead to the footer
//   footer:       the deinit call
//   exit:         ret void
//
// The module must be for amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, and have opaque pointers. The
// function must be named, return void, take a fixed list of arguments that each fit a slot, allow a
// launch in one dimension, and not be called or be a kernel already. If not, this fails with
// kFailedPrecondition and changes nothing. It also fails, with at most a declaration added, if the
// module has the name of a runtime function with another type. It loads every body.
absl::Status MakeOpenMpKernel(Module& module, GlobalId function, KernelMode mode);

// Does that to the function that the pipeline selects; else to those marked as GPU kernels; else to
// all that are visible outside the module, return void and are not called. It fails if one of
// them cannot become a kernel, unless it is one.
extern const PassInfo kOpenMpKernelPass;

}  // namespace cfgkit

#endif  // PASSES_OPENMP_KERNEL_H_
