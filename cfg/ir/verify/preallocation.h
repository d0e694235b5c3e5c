// The rules on argument memory that is set up ahead of a call.

#ifndef CFG_IR_VERIFY_PREALLOCATION_H_
#define CFG_IR_VERIFY_PREALLOCATION_H_

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckPreallocatedArgument(const Call& call);
Fault CheckPreallocatedTeardown(const Call& call);
// For a call whose "preallocated" bundle holds the token `setup`.
Fault CheckPreallocatedCall(const Call& call, ValueId setup);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_PREALLOCATION_H_
