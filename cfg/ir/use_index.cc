#include "cfg/ir/use_index.h"

#include <numeric>

namespace cfgkit {
namespace {

template <typename Visit>
void ForEachUse(const Body& body, Visit visit) {
  for (BlockId block : body.blocks()) {
    for (InstId user : body.insts(block)) {
      uint32_t position = 0;
      for (ValueId value : body.operands(user)) {
        if (value.is_inst() || value.is_argument()) visit(value, Use{user, position});
        ++position;
      }
    }
  }
}

}  // namespace

void internal::FindBlocksOfInsts(const Body& body, IdMap<InstId, BlockId>& blocks) {
  blocks.Assign(body.inst_count());
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) blocks[inst] = block;
  }
}

// A counting sort. List n is counted at n + 2, and filled through n + 1, which leaves its start
// at n.
void UseIndex::Compute(const Body& body) {
  internal::FindBlocksOfInsts(body, blocks_);
  starts_.assign(body.inst_count() + 2, 0);
  ForEachUse(body, [&](ValueId value, Use) {
    const uint32_t counter = ListOf(value) + 2;
    if (counter >= starts_.size()) starts_.resize(counter + 1);
    ++starts_[counter];
  });
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  uses_.resize(starts_.back());
  ForEachUse(body, [&](ValueId value, Use use) { uses_[starts_[ListOf(value) + 1]++] = use; });
}

std::span<const Use> UseIndex::uses(ValueId value) const {
  const bool indexed = value.is_inst() ? value.index() < blocks_.size() : value.is_argument();
  const uint32_t list = ListOf(value);
  if (!indexed || list + 1 >= starts_.size()) return {};
  return {uses_.data() + starts_[list], uses_.data() + starts_[list + 1]};
}

}  // namespace cfgkit
