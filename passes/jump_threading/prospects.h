// A quick guess at which branches are worth exploring. Most are not.

#ifndef PASSES_JUMP_THREADING_PROSPECTS_H_
#define PASSES_JUMP_THREADING_PROSPECTS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Go through the blocks in the order of the workspace's cycles: ask about each, and then note it.
// Reuse one object from body to body.
class Prospects {
 public:
  void Start(Workspace& workspace);

  // Whether a constant, or a branch shortly before, has a part in the block's condition.
  bool MayBeDecided(BlockId block) const;
  void NoteBranch(BlockId block);

 private:
  void NoteTested(ValueId value, int depth);
  bool WasTested(ValueId value) const;
  bool WereCompared(ValueId left, ValueId right) const;
  bool MayBeKnown(ValueId value, int depth) const;
  bool MayPhiBeKnown(InstId phi, int depth) const;
  bool MayBecome(ValueId phi, ValueId value) const;

  Workspace* workspace_ = nullptr;
  // Counts the branches noted so far, in all bodies, so that old entries need no clearing.
  uint64_t clock_ = 0;
  IdMap<InstId, uint64_t> insts_tested_;  // When each was last tested.
  std::vector<uint64_t> arguments_tested_;
  std::vector<std::pair<ValueId, ValueId>> compared_;  // Pairs of variables, the latest last.
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_PROSPECTS_H_
