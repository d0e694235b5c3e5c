// The interface between a kernel and LLVM's OpenMP device runtime, from clang 13 to 23.

#ifndef CFG_ANALYSIS_OPENMP_ABI_H_
#define CFG_ANALYSIS_OPENMP_ABI_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::openmp {

// The functions are rows of the table of intrinsics.

// Every thread calls kOmpInit first. It returns kRunsUserCode, or else the worker's number.
//
//   clang 13:        (ident, i1 is SPMD, i1 use the runtime's worker loop, i1)
//   clang 14 to 17:  (ident, i8 mode, i1 use the runtime's worker loop, ...)
//   later:           (kernel environment, launch environment)
//
// kOmpDeinit ends the user code. Until clang 17 it too has the mode as an argument.
inline constexpr uint32_t kRunsUserCode = UINT32_MAX;
inline constexpr uint32_t kModeArgument = 1;
inline constexpr uint32_t kRuntimeLoopArgument = 2;

// The bits of an i8 mode. A generic kernel that LLVM has turned into an SPMD one has both.
inline constexpr uint8_t kGenericBit = 1;
inline constexpr uint8_t kSpmdBit = 2;

// A string attribute of each kernel.
inline constexpr std::string_view kKernelAttribute = "kernel";

// These follow the kernel's name in the names of its globals.
inline constexpr std::string_view kModeSuffix = "_exec_mode";
inline constexpr std::string_view kEnvironmentSuffix = "_kernel_environment";
inline constexpr std::string_view kDynamicEnvironmentSuffix = "_dynamic_environment";

// The fields of a kernel environment, and of the configuration in it.
inline constexpr uint32_t kConfigurationField = 0;
inline constexpr uint32_t kIdentField = 1;
inline constexpr uint32_t kRuntimeLoopField = 0;
inline constexpr uint32_t kModeField = 2;

// kOmpParallel starts a region. A worker runs the body by calling `wrapper(i16 0, i32 number)`. It
// learns of the wrapper from kOmpFetchWork, which stores that, or null when the kernel is done, and
// returns whether this worker takes part.
inline constexpr uint32_t kBodyArgument = 5;
inline constexpr uint32_t kWrapperArgument = 6;

// The function with this row, if the module has it. Takes a step for each global.
GlobalId FindRuntimeFunction(const Module& module, Intrinsic id);

// How the host launches a kernel, where that differs between the runtimes of LLVM 19 to 23.
struct LaunchAbi {
  // Else it is the first parameter.
  bool launch_environment_is_last;
  // After the mode and the bounds, the rest are i32s that describe reductions.
  uint32_t configuration_fields;
};

// That of the module's release. Both take a step for each global.
LaunchAbi LaunchAbiOf(const Module& module);
// Whether the module defines any part of the runtime. A call of it may then have been inlined.
bool HasRuntimeLinkedIn(const Module& module);

}  // namespace cfgkit::openmp

#endif  // CFG_ANALYSIS_OPENMP_ABI_H_
