// The rules on a function as a whole, which need no body.

#ifndef CFG_IR_VERIFY_FUNCTIONS_H_
#define CFG_IR_VERIFY_FUNCTIONS_H_

#include "cfg/ir/globals.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

Fault CheckFunction(Context& context, const Global& function);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_FUNCTIONS_H_
