// The rules on operand bundles.

#ifndef CFG_IR_VERIFY_BUNDLES_H_
#define CFG_IR_VERIFY_BUNDLES_H_

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckBundles(const Call& call);

// Those of a call of `llvm.assume`, which state facts.
Fault CheckAssumptions(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_BUNDLES_H_
