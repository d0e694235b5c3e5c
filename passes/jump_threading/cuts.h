// Chooses the edges that a machine leaves to its dispatch, so that threading the others keeps its
// loop reducible.

#ifndef PASSES_JUMP_THREADING_CUTS_H_
#define PASSES_JUMP_THREADING_CUTS_H_

#include <cstdint>
#include <span>

#include "absl/container/flat_hash_set.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// A dispatch that stays enters every state, so it must head the loop, and any cycle of several
// states that bypasses it has several entries. This therefore adds to `cuts` the edges into the
// loop, and then goes through the transitions, the most frequent first. One is kept unless it
// closes such a cycle. A state's transitions to itself are always kept. Returns the steps taken.
int64_t ChooseCuts(Workspace& workspace, const Request& request, const Plan& plan,
                   std::span<const double> flows, absl::flat_hash_set<EdgeId>& cuts);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_CUTS_H_
