// The rules on the lists of `!alias.scope` and `!noalias`.

#ifndef CFG_IR_VERIFY_ALIAS_SCOPES_H_
#define CFG_IR_VERIFY_ALIAS_SCOPES_H_

#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {

Fault CheckScopeList(Context& context, Operand list);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_ALIAS_SCOPES_H_
