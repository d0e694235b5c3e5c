// A kernel's parameters as the host fills them: one slot of 8 bytes each, whose low bytes hold the
// value, and one more for the address of the launch environment.
//
//   void @f(i32 %n, ptr %p)    =>    void @f(ptr %dyn_ptr, i64 %n.slot, ptr %p)
//                                      %n = trunc i64 %n.slot to i32

#ifndef PASSES_OPENMP_ARGUMENT_SLOTS_H_
#define PASSES_OPENMP_ARGUMENT_SLOTS_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::openmp {

// How a parameter gets its value from its slot.
enum class SlotUse : uint8_t {
  kWhole,      // A pointer, i64 or double.
  kLowBits,    // A narrower number, or a vector.
  kAggregate,  // It is read back from the stack.
  kInPlace,    // A `byval` or `byref` parameter points to the slot.
};

// One for each parameter. Fails, with the reason as a clause, if a parameter fits no slot.
absl::StatusOr<std::vector<SlotUse>> PlanArgumentSlots(const IrView& ir);

// Changes the function's parameters as planned, and unpacks them at the start of its entry block.
// Returns the new argument for the launch environment.
ValueId TakeArgumentsFromSlots(Module& module, GlobalId function, const std::vector<SlotUse>& uses,
                               const LaunchAbi& abi);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_ARGUMENT_SLOTS_H_
