// The edges that cannot simply be pointed at a guard: those that unwind, and those of an
// indirectbr.

#ifndef PASSES_STRUCTURIZE_REWRITING_RIGID_EDGES_H_
#define PASSES_STRUCTURIZE_REWRITING_RIGID_EDGES_H_

#include "absl/status/statusor.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// A block has one address, so only an edge from its one indirectbr can be given a new target. Turns
// each indirectbr that has no choice into a jump, and if two others share a target, sends all of
// them through one. Returns whether the body changed; fails if a value that cannot be in a phi
// would need one.
absl::StatusOr<bool> UniteIndirectBranches(Editor& editor);

// Puts a block of its own, a landing pad or an address to jump to, on each rigid edge that `wiring`
// does not take directly, and adds these to `input` and `tree`. Returns whether there were any, and
// so whether `wiring` is out of date. Fails if a pad catches a token.
absl::StatusOr<bool> SplitRigidEdges(const internal::Wiring& wiring, Editor& editor,
                                     TreeInput& input, Tree& tree);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_RIGID_EDGES_H_
