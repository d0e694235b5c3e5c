// How a value relates to the lanes that compute it together.

#ifndef CFG_IR_SCHEMA_LANE_BEHAVIOR_H_
#define CFG_IR_SCHEMA_LANE_BEHAVIOR_H_

#include <cstdint>

namespace cfgkit {

enum class LaneBehavior : uint8_t {
  kFollowsOperands,  // The same in all lanes if each operand is.
  kUniform,          // The same in all lanes, whatever the operands.
  kDivergent,        // May differ, whatever the operands.
};

}  // namespace cfgkit

#endif  // CFG_IR_SCHEMA_LANE_BEHAVIOR_H_
