// Makes a plan reducible by copying what gives its loops their further entries.

#ifndef PASSES_JUMP_THREADING_UNTANGLING_H_
#define PASSES_JUMP_THREADING_UNTANGLING_H_

#include <cstdint>

#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Whether the plan has a *tangle*: an irreducible cycle that the body does not have.
bool IsTangled(Workspace& workspace, const Plan& plan);

// Gives each tangle one header, outermost first. What its other entries reach before the header is
// copied, and they enter the copy:
//
//   start -> a <-> b <- start    =>    start -> a <-> b,  start -> b' -> a
//
// Returns false, and leaves the plan unfinished, if that takes more than `room` instructions or a
// pinned block, or if the `steps` that it takes from run out.
bool Untangle(Workspace& workspace, Plan& plan, int64_t room, int64_t& steps);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_UNTANGLING_H_
