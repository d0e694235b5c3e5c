// The rules that concern one instruction: its operands' types, and how many edges it has.

#ifndef CFG_IR_VERIFY_INSTRUCTIONS_H_
#define CFG_IR_VERIFY_INSTRUCTIONS_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The instruction's operands, its type and theirs must exist.
Fault CheckInstruction(const IrView& ir, BlockId block, InstId inst);

// Whether the operand at this position is wrapped as metadata, so that it need not dominate.
bool IsWrappedOperand(const IrView& ir, InstId inst, size_t position);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_INSTRUCTIONS_H_
