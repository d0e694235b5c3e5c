// The rules on calls, beyond the types of their operands.

#ifndef CFG_IR_VERIFY_CALLS_H_
#define CFG_IR_VERIFY_CALLS_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Checks the call's attributes, and says whether it needs CheckUnusualCall. Few calls do.
Fault CheckUsualCall(Context& context, const IrView& ir, InstId id, bool& is_unusual);

// Every instruction of the body must be well typed.
Fault CheckUnusualCall(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CALLS_H_
