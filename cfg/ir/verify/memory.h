// The rules on the instructions that allocate and access memory.

#ifndef CFG_IR_VERIFY_MEMORY_H_
#define CFG_IR_VERIFY_MEMORY_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The instruction must have as many operands as its opcode takes, and they must be values.
Fault CheckAlloca(Context& context, const IrView& ir, InstId id, TypeId allocated);
// For a load, store, cmpxchg, atomicrmw or fence, likewise.
Fault CheckAccess(Context& context, const IrView& ir, InstId id);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_MEMORY_H_
