// Checks that all which an instruction names exists, in the body and in the dialect.

#ifndef CFG_IR_VERIFY_INST_REFERENCES_H_
#define CFG_IR_VERIFY_INST_REFERENCES_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckReferences(Context& context, const IrView& ir, const ControlFlowChecker& flow,
                      InstId id);
// The part of that which concerns its `!dbg`.
Fault CheckLocation(const IrView& ir, InstId id);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_INST_REFERENCES_H_
