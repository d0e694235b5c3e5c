// Turns selects into branches, so that each of their values gets a path of its own.

#ifndef PASSES_JUMP_THREADING_UNFOLDING_H_
#define PASSES_JUMP_THREADING_UNFOLDING_H_

#include <span>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit::jump_threading {

struct Unfolding {
  InstId choice;  // Now a phi.
  InstId branch;
};

// Makes each of `choices`, for which IsChoice holds, a phi after a branch on its frozen condition.
// The dialect must have `freeze`. The branch comes as late in the block as it can, nearby selects
// on the same condition share it, and a choice that only another uses is made within that one's
// arm.
//
//   head; s = select c, a, b; tail    =>    head; br (freeze c) -> arm, arm -> s = phi a, b; tail
std::vector<Unfolding> Unfold(Editor& editor, std::span<const InstId> choices);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_UNFOLDING_H_
