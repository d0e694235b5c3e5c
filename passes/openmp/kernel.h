// The pass `openmp-kernel`: turns a plain function into a kernel for the OpenMP device runtime of
// LLVM 19 to 22.

#ifndef PASSES_OPENMP_KERNEL_H_
#define PASSES_OPENMP_KERNEL_H_

#include "absl/status/status.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/pass_info.h"

namespace cfgkit {

// Gives the function a kernel's calling convention and environment, and the first parameter through
// which the runtime passes its launch environment. The body becomes the user code:
//
//   entry:        allocas, the init call;  to user_code if it returned -1, else to exit
//   user_code:    the body, whose returns lead to the footer
//   footer:       the deinit call
//   exit:         ret void
//
// The module must have opaque pointers. The function must be named, return void, take a fixed list
// of arguments, and not be called or be a kernel already. If not, this fails with
// kFailedPrecondition and changes nothing. It also fails, with at most a declaration added, if the
// module has the name of a runtime function with another type. It loads every body.
absl::Status MakeOpenMpKernel(Module& module, GlobalId function, KernelMode mode);

// Does that to the function that the pipeline selects; else to those marked as GPU kernels; else to
// all that are visible outside the module, return void and are not called.
extern const PassInfo kOpenMpKernelPass;

}  // namespace cfgkit

#endif  // PASSES_OPENMP_KERNEL_H_
