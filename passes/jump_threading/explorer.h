// Walks pairs of a block and what is known there. It lists no paths: each pair is visited once.

#ifndef PASSES_JUMP_THREADING_EXPLORER_H_
#define PASSES_JUMP_THREADING_EXPLORER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "cfg/analysis/values/evaluator.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/slice.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Stands for every block outside the slice.
inline constexpr uint32_t kOutside = UINT32_MAX;

// What an exploration must do without.
struct Restraints {
  absl::flat_hash_set<EdgeId> refused;  // A branch that would be decided for one is left to run.
  absl::flat_hash_set<EdgeId> exits;    // Nothing is known after one, as that is not worth copies.
  absl::flat_hash_set<EdgeId> cut;      // The same, to keep a loop reducible.
  bool minds_pins = false;              // Else it takes any block to be one that may be copied.
};

// Reuse one object from request to request.
class Explorer {
 public:
  // A block under one set of facts, which hold once its phis have run.
  struct Variant {
    BlockId block;
    EdgeId only_edge;  // None unless the facts decide a branch of the request.
    uint32_t first_fact = 0;
    uint32_t fact_count = 0;
    uint32_t first_successor = 0;
    bool is_queued = false;
  };
  // An edge from outside the slice.
  struct Entry {
    EdgeId edge;
    uint32_t variant;
  };

  // Returns the steps taken; if they are more than `most_steps`, the result is incomplete.
  int64_t Explore(Workspace& workspace, const Request& request, const Slice& slice,
                  const Restraints& restraints, int64_t most_steps);

  std::span<const Entry> entries() const { return entries_; }
  // Some may no longer be reachable from the entries.
  std::span<const Variant> variants() const { return variants_; }
  std::span<const internal::Fact> facts(const Variant& variant) const {
    return std::span(facts_).subspan(variant.first_fact, variant.fact_count);
  }
  // One for `only_edge`, or else one for each edge of the block.
  std::span<const uint32_t> successors(const Variant& variant) const {
    const size_t count = variant.only_edge ? 1 : workspace_->body().out_edges(variant.block).size();
    return std::span(successors_).subspan(variant.first_successor, count);
  }

  // The first block at which facts were lost because it may not be copied, and why.
  BlockId obstacle() const { return obstacle_; }
  Pin obstacle_pin() const { return obstacle_pin_; }

 private:
  struct BlockState {
    uint32_t variant_count = 0;
    // Takes the arrivals that get no variant of their own, and keeps the facts that they all share.
    uint32_t general = kOutside;
    uint32_t blank = kOutside;  // The variant without facts.
  };

  uint32_t Arrive(EdgeId edge, std::span<const internal::Fact> facts);
  void FindArrivingFacts(EdgeId edge);
  internal::KnownValue EvaluatePhi(InstId phi, EdgeId edge) const;
  internal::KnownValue EvaluateCompare(InstId compare, EdgeId edge) const;
  bool IsStep(ValueId value) const;
  Pin PinOf(BlockId block) const;
  EdgeId Decide(BlockId block, std::span<const internal::Fact> facts) const;
  uint32_t AddVariant(BlockId block);
  uint32_t Generalize(BlockId block);
  void Enqueue(uint32_t variant);
  void Expand(uint32_t index);

  Workspace* workspace_ = nullptr;
  const Request* request_ = nullptr;
  const Slice* slice_ = nullptr;
  const Restraints* restraints_ = nullptr;
  int64_t steps_ = 0;

  std::vector<Entry> entries_;
  std::vector<Variant> variants_;
  std::vector<internal::Fact> facts_;
  std::vector<uint32_t> successors_;
  BlockId obstacle_;
  Pin obstacle_pin_ = Pin::kNone;

  std::vector<BlockState> states_;  // By index in the slice.
  // From the hash of a block and facts. On a collision the next number is tried.
  absl::flat_hash_map<size_t, uint32_t> by_hash_;
  std::vector<uint32_t> queue_;
  std::vector<internal::Fact> current_;
  std::vector<internal::Fact> learnt_;
  std::vector<internal::Fact> arriving_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_EXPLORER_H_
