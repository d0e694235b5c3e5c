// Lets threading follow a value from a store to the loads that must see it.

#ifndef PASSES_JUMP_THREADING_SHADOW_MEMORY_H_
#define PASSES_JUMP_THREADING_SHADOW_MEMORY_H_

#include <cstdint>
#include <span>

#include "cfg/ir/builder.h"
#include "cfg/ir/data_layout.h"
#include "passes/jump_threading/sources.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Puts the contents of each cell into SSA form beside the real code, which stays as it is. Its
// loads get a source in the workspace's evaluator: a value that was stored or loaded earlier, or a
// shadow phi of such values. Where memory may have changed, that phi gets poison, of which nothing
// is ever known. `builder` is on the workspace's body. Looks at about `steps` instructions at most,
// and takes them from there.
void ShadowCells(Workspace& workspace, Builder& builder, DataLayout& layout,
                 std::span<const LoadedCell> cells, int64_t& steps);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_SHADOW_MEMORY_H_
