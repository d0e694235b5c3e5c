// Leaves no terminator with more ways out than its block has in the tree.

#ifndef PASSES_STRUCTURIZE_NARROW_SWITCHES_H_
#define PASSES_STRUCTURIZE_NARROW_SWITCHES_H_

#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"

namespace cfgkit::rewriting {

// Whether a `switch` has at most two distinct successors, or a conditional `br` only one. SPIR-V
// has stricter rules for the first than for a branch, and forbids the second.
bool HasNarrowSwitch(const Body& body);

// Turns each into a `br`, which keeps its weights and hints.
void ReplaceNarrowSwitches(Editor& editor);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_NARROW_SWITCHES_H_
