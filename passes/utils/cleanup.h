// The tidying steps that `simplifycfg` is made of, and that other passes end with. Each returns
// whether it changed the body, and leaves Editor::Finish to its caller.

#ifndef PASSES_UTILS_CLEANUP_H_
#define PASSES_UTILS_CLEANUP_H_

#include <span>

#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit::internal {

struct PlacedPhi {
  InstId phi;
  BlockId block;
};

// The one value besides itself that a phi gets once `replacements` are made, or none.
ValueId OnlyInput(const IrView& ir, InstId phi, IdMap<InstId, ValueId>& replacements);

// For each of `phis` that only ever gets one value, that value, as Editor::ReplaceAllUses takes it.
// Empty if there is no such phi.
IdMap<InstId, ValueId> FindTrivialPhis(const IrView& ir, std::span<const PlacedPhi> phis);
// Erases those phis, once their uses have been replaced.
void EraseReplacedPhis(Editor& editor, std::span<const PlacedPhi> phis,
                       const IdMap<InstId, ValueId>& replacements);

// Replaces each of `phis` that only ever gets one value by that value. Their blocks are reachable.
bool RemoveTrivialPhis(Editor& editor, std::span<const PlacedPhi> phis);
// The same for every phi, in a body without unreachable blocks.
bool RemoveTrivialPhis(Editor& editor);

// Erases the phis, plain loads and computations on which nothing with an effect depends.
bool RemoveDeadValues(Editor& editor);

// Removes dead blocks, trivial phis, branches that can go only one way, and blocks that only jump
// or that continue their one predecessor. It bypasses no join.
bool SimplifyControlFlow(Editor& editor);

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_CLEANUP_H_
