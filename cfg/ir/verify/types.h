// Checks the table of types.

#ifndef CFG_IR_VERIFY_TYPES_H_
#define CFG_IR_VERIFY_TYPES_H_

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit::verify {

// Checks what each type is made of, and that none contains itself.
absl::Status CheckTypes(const Module& module);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_TYPES_H_
