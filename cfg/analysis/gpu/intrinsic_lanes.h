// The intrinsics and built-in functions that are not sources of divergence.

#ifndef CFG_ANALYSIS_GPU_INTRINSIC_LANES_H_
#define CFG_ANALYSIS_GPU_INTRINSIC_LANES_H_

#include <string_view>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {

// The behavior of the result of the function with this name: kDivergent unless it is known.
LaneBehavior IntrinsicLaneBehavior(GpuTarget target, std::string_view name);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_INTRINSIC_LANES_H_
