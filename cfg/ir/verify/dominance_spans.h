// Dominance for the quick check, in a few passes over a body's own edges.

#ifndef CFG_IR_VERIFY_DOMINANCE_SPANS_H_
#define CFG_IR_VERIFY_DOMINANCE_SPANS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"

namespace cfgkit::verify {

// A run of numbers, each of which stands for a block.
struct Span {
  static constexpr uint16_t kMaxSize = UINT16_MAX;

  bool Has(uint16_t number) const { return static_cast<uint16_t>(number - first) < size; }

  uint16_t first = 0;
  uint16_t size = 0;
};

// Numbers the blocks so that each is followed by those that it dominates.
//
// The tree is the first round of Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm",
// which is exact for a reducible graph. It is kept only if the source of each edge lies below the
// parent of its target, so that no path can get round an ancestor. Unreachable blocks, which may
// use anything, hang from the entry.
class DominanceSpans {
 public:
  // The layout must be sound. False if the ends of an edge disagree, if that tree is wrong or takes
  // more than linear time, or if there are more blocks than a Span can count.
  bool Compute(const Body& body);

  // Every block of the layout, each after its dominators.
  std::span<const BlockId> order() const { return order_; }
  // What the block dominates. The first number is its own.
  Span span(BlockId block) const { return nodes_[block].span; }
  // False if no predecessor has two edges to it.
  bool may_have_parallel_edges(BlockId block) const { return nodes_[block].has_parallel_edges; }

 private:
  static constexpr uint16_t kUnreached = Span::kMaxSize;

  // A store through a plain byte would make the compiler reload every array.
  enum class Mark : uint8_t { kNew, kTaken };

  struct Node {
    uint16_t rank = kUnreached;  // Rises along every edge but those that close a cycle.
    bool has_parallel_edges = false;
    BlockId parent = kEntryBlock;
    Span span = {0, 1};
    BlockId last_target;
  };
  // A block on the search's path, and the edges that it has yet to take.
  struct Frame {
    BlockId block;
    uint32_t edges_left = 0;
    const EdgeId* edges = nullptr;
  };

  bool Search(const Body& body);
  bool AddUnreached(const Body& body, uint32_t count);
  bool TakeEdge(const Body& body, BlockId from, EdgeId id);
  bool FindParents(const Body& body);
  void Number();

  IdMap<BlockId, Node> nodes_;
  IdMap<EdgeId, Mark> marks_;
  std::vector<BlockId> order_;
  std::vector<Frame> path_;
  std::vector<EdgeId> back_edges_;
  size_t unmatched_ends_ = 0;  // Incoming edges, less those that were taken.
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_DOMINANCE_SPANS_H_
