// Keeps a loop's exit uniform where its selector also holds the outcome of divergent branches.

#ifndef PASSES_STRUCTURIZE_REWRITING_UNIFORM_EXITS_H_
#define PASSES_STRUCTURIZE_REWRITING_UNIFORM_EXITS_H_

#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// Gives each loop that lanes left together, and that a guard now repeats, a flag of its own: true
// at the header, and false from each edge that sets the selector to a place beyond the loop. Sets
// `conditions[guard]` to the flag for the guards that ask just that. The body has its new edges,
// and `uniformity` is from before.
void AddUniformExitFlags(WiredBody& wired, const Uniformity& uniformity,
                         std::vector<ValueId>& conditions);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_UNIFORM_EXITS_H_
