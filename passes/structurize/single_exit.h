// Gives a function the one exit that a target without early returns needs.

#ifndef PASSES_STRUCTURIZE_SINGLE_EXIT_H_
#define PASSES_STRUCTURIZE_SINGLE_EXIT_H_

#include "absl/status/status.h"
#include "cfg/graph/depth_first.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/block_graph.h"

namespace cfgkit::structurize {

// Whether more than one reachable block resumes, or more than one ends the function otherwise.
// `search` is working memory.
bool HasSeveralExits(const Body& body, const BlockGraph& graph, DepthFirstSearch& search);

// Fails if a `ret` must stay where it is although there are other exits. `search` is as the above
// left it.
absl::Status CheckExitsCanMerge(const IrView& ir, const BlockGraph& graph,
                                const DepthFirstSearch& search);

// Leaves at most one block that resumes, and one that returns, or else is unreachable. Every block
// must be reachable.
void MergeAllExits(Editor& editor);

}  // namespace cfgkit::structurize

#endif  // PASSES_STRUCTURIZE_SINGLE_EXIT_H_
