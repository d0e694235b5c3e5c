// Who lists the things that are local to a function. Its subprogram has listed its imports since
// LLVM 17, and its types and static variables since 23; before that, its unit did.

#ifndef PASSES_CONVERT_DEBUG_INFO_LOCAL_ENTITIES_H_
#define PASSES_CONVERT_DEBUG_INFO_LOCAL_ENTITIES_H_

#include "cfg/ir/dialect.h"
#include "cfg/ir/module.h"

namespace cfgkit::convert::debug {

// Moves each to the list where the release has it.
void RelistLocalEntities(Module& module, LlvmVersion to);

}  // namespace cfgkit::convert::debug

#endif  // PASSES_CONVERT_DEBUG_INFO_LOCAL_ENTITIES_H_
