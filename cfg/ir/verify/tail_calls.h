// The rules that let a musttail call reuse its caller's frame.

#ifndef CFG_IR_VERIFY_TAIL_CALLS_H_
#define CFG_IR_VERIFY_TAIL_CALLS_H_

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The call must be known to stand before a ret.
Fault CheckMustTail(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_TAIL_CALLS_H_
