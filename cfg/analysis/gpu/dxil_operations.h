// What DXIL's operations do across lanes. DXIL says which operation a `dx.op` call is by its first
// argument, and several operations share one declaration, so attributes and names tell too little.

#ifndef CFG_ANALYSIS_GPU_DXIL_OPERATIONS_H_
#define CFG_ANALYSIS_GPU_DXIL_OPERATIONS_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {

inline constexpr std::string_view kDxilOperationPrefix = "dx.op.";

struct DxilOperation {
  LaneBehavior result = LaneBehavior::kDivergent;
  bool convergent = false;
};

// `call` calls a function whose name has the prefix above. An operation that is newer than shader
// model 6.8, or has no constant opcode, is taken to be divergent and convergent.
DxilOperation DescribeDxilOperation(const IrView& ir, InstId call);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_DXIL_OPERATIONS_H_
