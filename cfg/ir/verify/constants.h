// Checks a pool of constants.

#ifndef CFG_IR_VERIFY_CONSTANTS_H_
#define CFG_IR_VERIFY_CONSTANTS_H_

#include "absl/status/status.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::verify {

// Checks the body's pool if `ir` has a body, and else the module's.
absl::Status CheckConstants(const IrView& ir);

// The module's dialect, with whatever else the file's version of the body used.
FeatureSet AllowedFeatures(const IrView& ir);

// Whether `value` exists and is a constant or a global.
bool IsConstantOperand(const IrView& ir, ValueId value);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CONSTANTS_H_
