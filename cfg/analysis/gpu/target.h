// Which kind of GPU a module is for.

#ifndef CFG_ANALYSIS_GPU_TARGET_H_
#define CFG_ANALYSIS_GPU_TARGET_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/module.h"
#include "cfg/ir/schema/gpu_target.h"

namespace cfgkit {

inline constexpr uint16_t kPtxKernelConvention = 71;
inline constexpr uint16_t kSpirKernelConvention = 76;
inline constexpr uint16_t kAmdgpuKernelConvention = 91;

// Goes by the triple. A module without one is known by the intrinsics that it declares, or else by
// its calling conventions, which takes a step for each global.
GpuTarget GpuTargetOf(const Module& module);

// "amdgcn", "r600", "nvptx", "spirv", "dxil", "metal" or "none".
std::string_view Spelling(GpuTarget target);
// The inverse; kNone for any other text.
GpuTarget GpuTargetNamed(std::string_view spelling);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_GPU_TARGET_H_
