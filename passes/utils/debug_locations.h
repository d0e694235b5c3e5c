// Keeps a debugger from showing a variable's old value where the record of its new one has gone.

#ifndef PASSES_UTILS_DEBUG_LOCATIONS_H_
#define PASSES_UTILS_DEBUG_LOCATIONS_H_

#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit::internal {

// For a block that holds only phis, debug instructions and a jump, and is about to be erased. The
// predecessor may also lead elsewhere, so at the end of that, each variable that the block
// described becomes unknown. A declaration holds anywhere, and moves as it is.
void MoveDebugInfoUp(Editor& editor, BlockId block, BlockId predecessor);

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_DEBUG_LOCATIONS_H_
