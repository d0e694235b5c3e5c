// The rules on the access tags of type-based alias analysis.

#ifndef CFG_IR_VERIFY_TBAA_H_
#define CFG_IR_VERIFY_TBAA_H_

#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {

// Checks a tag, and the types on the path from its base type to its access type.
Fault CheckAccessTag(Context& context, Operand tag);

// The same for an attachment, which may be a bare scalar type as before LLVM 3.4.
Fault CheckTbaaAttachment(Context& context, Operand node);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_TBAA_H_
