// What calling conventions demand of functions and calls.

#ifndef CFG_IR_VERIFY_CALLING_CONVENTIONS_H_
#define CFG_IR_VERIFY_CALLING_CONVENTIONS_H_

#include <cstdint>

#include "cfg/ir/globals.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// False for the entry points of a device.
bool IsCallable(uint16_t convention);
// Whether a tail call is guaranteed, whatever the two signatures.
bool GuaranteesTailCalls(uint16_t convention);

Fault CheckCallingConvention(Context& context, const Global& function);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CALLING_CONVENTIONS_H_
