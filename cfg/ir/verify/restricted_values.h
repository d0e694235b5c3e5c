// The values that only some instructions may use: swifterror slots, the parameters of a naked
// function, and the tokens of statepoints and of preallocated arguments.

#ifndef CFG_IR_VERIFY_RESTRICTED_VALUES_H_
#define CFG_IR_VERIFY_RESTRICTED_VALUES_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

bool HasRestrictedParameters(Context& context, const Global& function);

// Checks one user after another, in a body whose calls have passed their own rules.
class RestrictedUses {
 public:
  RestrictedUses(Context& context, const IrView& ir, const ControlFlowChecker& flow);

  Fault CheckUser(InstId user);

 private:
  bool IsSwiftErrorSlot(ValueId value) const;
  Fault CheckSwiftErrorUse(InstId user, uint32_t position) const;
  Fault CheckSetupUse(InstId user, uint32_t position, InstId setup);

  Context& context_;
  const IrView& ir_;
  const ControlFlowChecker& flow_;
  bool is_naked_;
  ValueId swift_error_parameter_;
  IdMap<InstId, bool> is_consumed_;  // By setup.
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_RESTRICTED_VALUES_H_
