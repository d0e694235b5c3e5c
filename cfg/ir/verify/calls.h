// The rules on calls, beyond the types of their operands.

#ifndef CFG_IR_VERIFY_CALLS_H_
#define CFG_IR_VERIFY_CALLS_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The call's list must exist.
Fault CheckCallAttributes(Context& context, const IrView& ir, const CallView& call);
// Straight after that has passed: whether it would with arguments of other types after the `...`.
bool AttributesFitAnyArguments(Context& context, const CallView& call);

// A call whose attributes have passed needs CheckUnusualCall unless both are usual.
bool HasUsualForm(Context& context, const Inst& inst, const CallView& call);
bool HasUsualCallee(Context& context, Opcode opcode, ValueId callee, TypeId function_type);
// Whether a call of this global is as usual as an indirect one.
bool IsPlainCallee(Context& context, const Global& callee);

// Every instruction of the body must be well typed.
Fault CheckUnusualCall(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CALLS_H_
