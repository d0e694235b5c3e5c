// Finds the edges from which a plan still comes to a branch that it has not decided.

#ifndef PASSES_JUMP_THREADING_LEFTOVERS_H_
#define PASSES_JUMP_THREADING_LEFTOVERS_H_

#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/plan.h"

namespace cfgkit::jump_threading {

bool Decides(const Plan& plan, BlockId branch);

// The edges, sorted, on which the paths to the undecided branch part from those that bypass it.
std::vector<EdgeId> FindLeftovers(const Body& body, const Plan& plan, BlockId branch);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_LEFTOVERS_H_
