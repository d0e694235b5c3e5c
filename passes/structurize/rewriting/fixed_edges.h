// The edges on which no block can be put: those of `callbr`, of funclets, and of a coroutine that
// suspends. Each is an obstacle only if it has to change.

#ifndef PASSES_STRUCTURIZE_REWRITING_FIXED_EDGES_H_
#define PASSES_STRUCTURIZE_REWRITING_FIXED_EDGES_H_

#include "absl/status/status.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/ir/ir_view.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// Fails if `wiring` puts a node on such an edge, or joins the paths of different funclets. The body
// has no unreachable blocks, here and below.
absl::Status CheckFixedEdges(const internal::Wiring& wiring, const IrView& ir,
                             const TreeInput& input);

// Fails if one of the function's exits is in a funclet, and so cannot be merged with the others.
absl::Status CheckNoExitIsInFunclet(const IrView& ir, const TreeInput& input);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_FIXED_EDGES_H_
