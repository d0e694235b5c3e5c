// Removes the branches that only choose what a guard will test.

#ifndef PASSES_STRUCTURIZE_REWRITING_IDLE_BRANCHES_H_
#define PASSES_STRUCTURIZE_REWRITING_IDLE_BRANCHES_H_

#include <vector>

#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// Where both ways out of a block lead to one new block, and each phi of that only repeats the
// condition or needs just one input, the branch goes. Call it once they have their inputs. Takes
// the blocks that it erases out of `layout`, which lists those of the wiring.
//
//   a: br c, guard, flow     guard: p = phi [true, a], [false, flow], ...
//   =>  a: br guard          guard: p = phi [c, a], ...
void FoldIdleBranches(WiredBody& wired, std::vector<BlockId>& layout);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_IDLE_BRANCHES_H_
