// The values that can still decide a branch, block by block.

#ifndef PASSES_JUMP_THREADING_SLICE_H_
#define PASSES_JUMP_THREADING_SLICE_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Reuse one object from request to request.
class Slice {
 public:
  // Walks back from the conditions of the request's branches, through operands and phis. Returns
  // how many steps that took, and stops early past `most_steps`.
  int64_t Compute(Workspace& workspace, const Request& request, int64_t most_steps);

  // The blocks to explore. Each has an index, its position here.
  std::span<const BlockId> blocks() const { return blocks_; }
  bool Has(BlockId block) const {
    return index_[block] < blocks_.size() && blocks_[index_[block]] == block;
  }
  uint32_t IndexOf(BlockId block) const { return index_[block]; }
  bool IsBranch(BlockId block) const { return index_[block] < branch_count_; }

  // Whether a fact about `value` still matters, and still holds, after an edge into `block`.
  bool Survives(ValueId value, BlockId block) const { return live_.contains({value, block}); }
  // The values that matter and that each edge into the block sets anew: phis, and compares of them.
  std::span<const InstId> SetOnEntry(BlockId block) const { return set_on_entry_[index_[block]]; }
  // The compares of two variables that matter. Facts about them last while their operands do.
  std::span<const InstId> compares() const { return compares_; }

  // Whether taking an edge from the block may teach something that matters.
  bool Teaches(BlockId block) const;

 private:
  bool TryToAdd(BlockId block);
  void NeedAtEnd(ValueId value, BlockId block);
  void Visit(ValueId value, BlockId block);
  bool VisitCompare(InstId compare, BlockId block);

  Workspace* workspace_ = nullptr;
  const Request* request_ = nullptr;
  size_t most_blocks_ = 0;
  size_t branch_count_ = 0;
  std::vector<BlockId> blocks_;
  IdMap<BlockId, uint32_t> index_;  // Stale for other blocks.
  std::vector<std::vector<InstId>> set_on_entry_;
  std::vector<InstId> compares_;
  std::vector<ValueId> terms_;  // Without a state: all that is needed anywhere.
  absl::flat_hash_set<std::pair<ValueId, BlockId>> live_;
  absl::flat_hash_set<InstId> visited_phis_;
  std::vector<std::pair<ValueId, BlockId>> queue_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_SLICE_H_
