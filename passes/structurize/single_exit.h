// Gives a function the one exit that a target without early returns needs.

#ifndef PASSES_STRUCTURIZE_SINGLE_EXIT_H_
#define PASSES_STRUCTURIZE_SINGLE_EXIT_H_

#include "absl/status/status.h"
#include "cfg/graph/depth_first.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// Whether more than one reachable block resumes, or more than one ends the function otherwise.
// `search` is working memory.
bool HasSeveralExits(const Body& body, const TreeInput& input, DepthFirstSearch& search);

// Fails if a `ret` must stay where it is although there are other exits. `search` is as the above
// left it.
absl::Status CheckExitsCanMerge(const IrView& ir, const TreeInput& input,
                                const DepthFirstSearch& search);

// Leaves at most one block that resumes, and one that returns, or else is unreachable. Every block
// must be reachable.
void MergeAllExits(Editor& editor);

// Moves the terminator of each exit that uses many values of other blocks to a block of its own.
// Only that then goes last, and the rest stays where its operands dominate it. Returns whether
// there were any.
bool IsolateExits(Editor& editor, const TreeInput& input);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_SINGLE_EXIT_H_
