// The rules on calls of intrinsics that their signatures cannot state.

#ifndef CFG_IR_VERIFY_INTRINSIC_CALLS_H_
#define CFG_IR_VERIFY_INTRINSIC_CALLS_H_

#include <string_view>

#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/context.h"

namespace cfgkit::verify {

// For the row with this name, or null. It is only for a call that has the row's first signature,
// and whose immediates are numbers.
CallRule FindIntrinsicRule(std::string_view row_name);

bool MayBeInvoked(std::string_view intrinsic);
// Whether a later stage turns it into a call of the runtime.
bool MayBecomeRealCall(std::string_view intrinsic);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_INTRINSIC_CALLS_H_
