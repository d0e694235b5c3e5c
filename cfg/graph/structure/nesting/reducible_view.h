// The first step from graph to tree: a view of the graph in which every loop has one way in.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_REDUCIBLE_VIEW_H_
#define CFG_GRAPH_STRUCTURE_NESTING_REDUCIBLE_VIEW_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/ancestor_tree.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/flattening.h"
#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

// Something to place in the tree. The graph's nodes ("blocks") keep their numbers; one item for
// each cycle ("loop") follows, and then one for the whole function (the root).
using Item = uint32_t;
inline constexpr Item kNoItem = UINT32_MAX;

// Stands for all the edges from a block to one successor.
struct Arm {
  Node to;
  // The loop that the arm repeats, else the outermost loop that it enters, else `to`.
  Item item;
  bool repeats;
};

// Every edge into a loop leads to the loop's item, which in turn leads to the loop's entries. The
// arms that repeat no loop then form an acyclic graph, even if the original is irreducible.
//
// A loop is a cycle, *widened* by the blocks that use its convergence tokens and those that lead to
// them, as if each such block had an edge to the header.
class ReducibleView {
 public:
  // Reuses its memory.
  void Compute(const Graph& graph, std::span<const NodeTraits> traits,
               const Flattening& flattening);

  uint32_t item_count() const { return root_ + 1; }
  Item root() const { return root_; }
  bool IsBlock(Item item) const { return item < block_count_; }
  uint32_t reachable_count() const { return reachable_count_; }
  // The number of reachable blocks without successors.
  uint32_t exit_count() const { return exit_count_; }
  bool has_loops() const { return root_ > block_count_; }

  // The reachable blocks and loops in topological order. That is the order of the graph's own
  // numbers as far as possible, so a graph laid out as its tree yields the same tree again.
  std::span<const Item> order() const { return {order_.begin(), order_.end()}; }
  // Counts from 1. The root has 0.
  uint32_t rank(Item item) const { return items_[item].rank; }

  std::span<const Arm> arms(Node block) const {
    return {arms_.begin() + items_[block].first_arm, items_[block].arm_count};
  }
  // The arms of all blocks are numbered from 0.
  uint32_t arm_count() const { return static_cast<uint32_t>(arms_.size()); }
  uint32_t IndexOf(const Arm& arm) const { return static_cast<uint32_t>(&arm - arms_.begin()); }
  // Whether exactly one arm leads to the item, nothing else does, and it is not cut.
  bool HasOneWayIn(Item item) const { return items_[item].ways_in == 1 && !items_[item].is_entry; }

  // Dominance in the acyclic graph, in which an item that is cut counts as an entry of its loop.
  const internal::AncestorTree& dominators() const { return dominators_; }

  // The innermost loop round an item, or the root.
  Item enclosing(Item item) const { return items_[item].enclosing; }
  // The number of loops round an item.
  uint32_t loop_depth(Item item) const { return loops_.depth(enclosing(item)); }
  // The number of loops that hold both ends of an arm.
  uint32_t loop_depth(const Arm& arm) const { return loop_depth(arm.item) + (arm.repeats ? 1 : 0); }
  // `item`, or the loop round it that is itself inside `depth` loops.
  Item Lift(Item item, uint32_t depth) const {
    return loop_depth(item) <= depth ? item : loops_.AncestorAt(enclosing(item), depth + 1);
  }

  // Not widened. Those of an earlier graph, unless this one has loops.
  const CycleNest& cycles() const { return is_widened_ ? narrow_cycles_ : cycles_; }
  Node header(Item loop) const { return cycles_.header(loop - block_count_); }
  bool is_widened() const { return is_widened_; }
  bool IsWidened(Item loop) const {
    return is_widened_ && cycles_.nodes(loop - block_count_).size() !=
                              narrow_cycles_.nodes(narrow_cycles_.innermost(header(loop))).size();
  }
  bool IsReducible() const { return !has_loops() || cycles_.IsReducible(); }
  bool IsReducible(Item loop) const { return cycles_.IsReducible(loop - block_count_); }
  // The block that repeats a loop, or kNoItem if there are several.
  Item only_latch(Item loop) const {
    return items_[loop].latch_count == 1 ? items_[loop].latch_dominator : kNoItem;
  }
  // Whether the item is in a loop, and every round of the innermost one passes it.
  bool IsInEveryRound(Item item) const {
    return enclosing(item) != root_ &&
           dominators_.AncestorAt(items_[enclosing(item)].latch_dominator,
                                  dominators_.depth(item)) == item;
  }
  bool IsHeader(Node block) const {
    return enclosing(block) != root_ && header(enclosing(block)) == block;
  }

 private:
  struct Info {
    Item enclosing;
    Item dominator = kNoItem;  // Of the ways in seen so far.
    Item latch_dominator = kNoItem;
    uint32_t latch_count = 0;
    uint32_t ways_in = 0;
    uint32_t ways_in_seen = 0;
    uint32_t rank = 0;
    uint32_t first_arm = 0;
    uint32_t arm_count = 0;
    Node last_predecessor = kNoNode;
    bool is_reachable = false;  // Of a block.
    bool is_entry = false;      // The enclosing loop's item leads to it.
  };

  Item ItemOf(Cycle cycle) const { return cycle == kNoCycle ? root_ : block_count_ + cycle; }
  void Widen(const Graph& graph, std::span<const NodeTraits> traits);
  void ListLoops();
  void CountLevelsInLoops();
  void CutIfTooDeep(Item item);
  void ListArms(const Graph& graph, Node block);
  void Classify(Node from, Arm& arm);
  void Sort();
  Item CommonDominator(Item so_far, Item item) const {
    return so_far == kNoItem ? item : dominators_.CommonAncestor(so_far, item);
  }
  void Append(Item item, Node cursor);

  // For flattening: how many constructs lie round an item, and the fewest that it adds itself.
  struct Levels {
    uint32_t outside = 0;
    uint32_t inside = 1;
  };

  CycleNest cycles_;
  CycleNest narrow_cycles_;
  bool is_widened_ = false;
  Flattening flattening_;
  std::vector<Levels> levels_;  // Empty unless items may be cut.
  uint32_t block_count_ = 0;
  uint32_t reachable_count_ = 0;
  uint32_t exit_count_ = 0;
  Item root_ = 0;
  internal::Stack<Info> items_;
  internal::Stack<Arm> arms_;
  internal::Stack<Item> order_;
  internal::Stack<Item> ready_;
  internal::AncestorTree dominators_;
  internal::AncestorTree loops_;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_REDUCIBLE_VIEW_H_
