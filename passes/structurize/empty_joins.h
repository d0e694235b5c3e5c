// Saves the guards of blocks that do nothing.

#ifndef PASSES_STRUCTURIZE_EMPTY_JOINS_H_
#define PASSES_STRUCTURIZE_EMPTY_JOINS_H_

#include "cfg/graph/cycles.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// Sends on the edges into each block that the selector leads to, and that only hands the inputs of
// its phis to the next, as LLVM's preheaders, latches and loop exits do. `tree` is that of `input`,
// and so are `cycles`. Returns whether the body changed.
//
//   a, b -> x: p = phi [1, a], [2, b] -> y: q = phi [p, x]    =>    a, b -> y: q = phi [1, a], [2,
//   b]
bool BypassEmptyJoins(Editor& editor, const TreeInput& input, const Tree& tree,
                      const CycleNest& cycles);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_EMPTY_JOINS_H_
