// Merges the variants that no branch can tell apart, which gives the fewest copies.

#ifndef PASSES_JUMP_THREADING_MERGER_H_
#define PASSES_JUMP_THREADING_MERGER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "passes/jump_threading/explorer.h"
#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/slice.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Two variants of a block are equivalent if they take the same edges, to equivalent variants. This
// is the minimisation of an automaton by refining a partition, after Moore; a block is looked at
// again only when the classes of a successor have split. Reuse one object from request to request.
class Merger {
 public:
  // Returns the steps taken; if they are more than `most_steps`, there is no plan.
  int64_t Merge(Workspace& workspace, const Slice& slice, const Explorer& explorer,
                int64_t most_steps, Plan& plan);

 private:
  std::span<uint32_t> VariantsOf(uint32_t block_index) {
    return std::span(by_block_).subspan(starts_[block_index],
                                        starts_[block_index + 1] - starts_[block_index]);
  }
  uint32_t ClassOf(uint32_t variant) const { return variant == kOutside ? 0 : class_of_[variant]; }

  void FindReachable();
  bool IsBefore(uint32_t left, uint32_t right);
  bool Split(uint32_t block_index);
  void Refine(int64_t most_steps);
  void AddVersions(uint32_t block_index, Plan& plan);
  void AddConstants(std::span<const uint32_t> members, Plan& plan) const;

  Workspace* workspace_ = nullptr;
  const Slice* slice_ = nullptr;
  const Explorer* explorer_ = nullptr;
  int64_t steps_ = 0;
  std::vector<uint32_t> by_block_;  // The reachable variants; within a block, by class.
  std::vector<uint32_t> starts_;
  std::vector<uint32_t> class_of_;  // Classes are numbered within their block.
  std::vector<uint32_t> scratch_;
  std::vector<uint32_t> models_;  // A variant for each version.
  std::vector<Node> node_of_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_MERGER_H_
