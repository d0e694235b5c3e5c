// The last resort where loops leave no level for the branches in them.

#ifndef PASSES_STRUCTURIZE_MERGED_LOOPS_H_
#define PASSES_STRUCTURIZE_MERGED_LOOPS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "cfg/ir/editor.h"

namespace cfgkit::rewriting {

// Gives each loop at `depth` a new header that dispatches, and sends there the edges that repeat
// the loops inside it, which are then loops no more. The body has no unreachable blocks, no
// convergent call, and only values that may pass through any phi.
//
// Returns false, and changes nothing, if loops nest deeper than `limit` or no deeper than `depth`.
absl::StatusOr<bool> MergeInnerLoops(Editor& editor, uint32_t depth, uint32_t limit);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_MERGED_LOOPS_H_
