// The rules on `!prof` and on the profiles of allocations.

#ifndef CFG_IR_VERIFY_PROFILES_H_
#define CFG_IR_VERIFY_PROFILES_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {

Fault CheckInstProfile(const Context& context, const IrView& ir, BlockId block, InstId inst,
                       Operand node);
Fault CheckFunctionProfile(Operand node);

// `!callsite`
Fault CheckCallStack(Operand node);
// `!memprof`
Fault CheckAllocationProfile(Operand node);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_PROFILES_H_
