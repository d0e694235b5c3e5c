// The rules on the constraints of inline assembly.

#ifndef CFG_IR_VERIFY_INLINE_ASM_H_
#define CFG_IR_VERIFY_INLINE_ASM_H_

#include "cfg/ir/constants.h"
#include "cfg/ir/types.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Checks that the constraints are well formed, and agree with the function type.
Fault CheckAsmConstraints(const TypeTable& types, const InlineAsm& assembly);

// Checks the arguments and labels of a call whose callee has passed the check above.
Fault CheckAsmCall(const Call& call);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_INLINE_ASM_H_
