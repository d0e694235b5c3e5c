// What each GPU target is known to keep the same across lanes. All else is divergent.

#ifndef CFG_ANALYSIS_GPU_DIVERGENCE_SOURCES_H_
#define CFG_ANALYSIS_GPU_DIVERGENCE_SOURCES_H_

#include <cstdint>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {

// The facts about one function.
class DivergenceSources {
 public:
  DivergenceSources(const IrView& ir, GpuTarget target);

  // `value` is an argument or an instruction. Of a terminator, the answer covers its choice of
  // successor as well as its result.
  LaneBehavior Of(ValueId value) const;

 private:
  void ReadWorkGroupSize();
  void FindLaunchArguments();
  void ReadParameterAttributes();
  void FindUniformMetalArguments();
  LaneBehavior OfLoad(InstId load) const;
  LaneBehavior OfCall(InstId call) const;
  bool AddsLaneToAddress(InstId inst) const;
  bool IsUniformField(InstId extract) const;

  IrView ir_;
  GpuTarget target_;
  // A bit for each of x, y and z in which the work group is one thread wide.
  uint8_t flat_dimensions_ = 0;
  std::vector<bool> uniform_arguments_;
};

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_DIVERGENCE_SOURCES_H_
