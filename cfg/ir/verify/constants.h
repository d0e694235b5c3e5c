// Checks a pool of constants.

#ifndef CFG_IR_VERIFY_CONSTANTS_H_
#define CFG_IR_VERIFY_CONSTANTS_H_

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Checks the body's pool if `ir` has a body, and else the module's.
Fault CheckConstants(Context& context, const IrView& ir);

// The module's dialect, with whatever else the file's version of the body used.
FeatureSet AllowedFeatures(const IrView& ir);

// Whether `value` exists and is a constant or a global.
bool IsConstantOperand(const IrView& ir, ValueId value);
// The same, and that a constant or a global may refer to it.
Fault CheckConstantOperand(const IrView& ir, ValueId value);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CONSTANTS_H_
