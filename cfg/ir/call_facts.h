// What a call demands of the code round it.

#ifndef CFG_IR_CALL_FACTS_H_
#define CFG_IR_CALL_FACTS_H_

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

// Whether the instruction is a call of the likes of `setjmp`.
bool ReturnsTwice(const IrView& ir, InstId inst);

// Whether the `ret` or `unreachable` that ends the block may give way to a jump to another. Not
// after a `musttail` call, a tail call that its convention guarantees, or an intrinsic that fixes
// what follows it.
bool ExitMayMove(const IrView& ir, BlockId block);

}  // namespace cfgkit

#endif  // CFG_IR_CALL_FACTS_H_
