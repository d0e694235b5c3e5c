// The rules that concern one instruction: its operands' types, and how many edges it has.

#ifndef CFG_IR_VERIFY_INSTRUCTIONS_H_
#define CFG_IR_VERIFY_INSTRUCTIONS_H_

#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// What the instructions of a body leave for later checks.
struct BodyNotes {
  void Clear() {
    unusual_calls.clear();
    exception_type = {};
    has_funclets = has_restricted_values = has_convergence_control = false;
  }

  std::vector<InstId> unusual_calls;
  TypeId exception_type;  // Of every landingpad and resume.
  bool has_funclets = false;
  bool has_restricted_values = false;
  bool has_convergence_control = false;
};

// The instruction's operands, its type and theirs must exist. A rule that looks at more than
// the instruction's Shape must be known to QuickCheck::ShapeDecides.
Fault CheckInstruction(Context& context, const IrView& ir, BlockId block, InstId inst,
                       BodyNotes& notes);

// Whether the operand at this position is wrapped as metadata, so that it need not dominate.
bool IsWrappedOperand(const IrView& ir, InstId inst, size_t position);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_INSTRUCTIONS_H_
