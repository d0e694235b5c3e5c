// What DXIL's operations do across lanes. DXIL says which operation a `dx.op` call is by its first
// argument, and several operations share one declaration, so attributes and names tell too little.

#ifndef CFG_IR_SCHEMA_DXIL_OPERATIONS_H_
#define CFG_IR_SCHEMA_DXIL_OPERATIONS_H_

#include <cstdint>
#include <optional>

#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit::internal {

struct DxilOperation {
  LaneBehavior lanes = LaneBehavior::kDivergent;
  bool convergent = true;
};

// The table goes up to shader model 6.8. An opcode without a row, or none, gets the default.
DxilOperation FindDxilOperation(std::optional<uint64_t> opcode);

}  // namespace cfgkit::internal

#endif  // CFG_IR_SCHEMA_DXIL_OPERATIONS_H_
