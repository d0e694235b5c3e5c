// Finds the code that depends on a machine's state alone, such as look-ups in its tables. Where the
// state is a constant, the optimiser that comes next removes that code, so it is no cost of a copy,
// and is saved along with the dispatch. This only sways prices.

#ifndef PASSES_JUMP_THREADING_FOLDING_H_
#define PASSES_JUMP_THREADING_FOLDING_H_

#include <cstdint>

#include "cfg/ir/ids.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Reuse one object from request to request.
class FoldFinder {
 public:
  // Sets Workspace::FoldableIn for the blocks of a request with a state. Returns the steps taken.
  int64_t Find(Workspace& workspace, const Request& request);

 private:
  bool IsFixed(ValueId value) const;
  bool Follows(ValueId value) const { return value.is_inst() && follows_[value.inst()] != 0; }
  bool MayFold(InstId inst) const;

  Workspace* workspace_ = nullptr;
  IdMap<InstId, uint8_t> follows_;  // All 0 between requests.
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_FOLDING_H_
