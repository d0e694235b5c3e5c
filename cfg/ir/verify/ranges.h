// The rules on metadata that lists ranges of integers.

#ifndef CFG_IR_VERIFY_RANGES_H_
#define CFG_IR_VERIFY_RANGES_H_

#include <cstdint>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {

// The bounds must have `bits` bits. Only with `may_be_full` may a range hold every value.
Fault CheckRanges(const IrView& ir, Operand node, uint32_t bits, bool may_be_full = false);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_RANGES_H_
