// Structured control flow: a graph's nodes nested in branches, loops and scopes.

#ifndef CFG_GRAPH_STRUCTURE_TREE_H_
#define CFG_GRAPH_STRUCTURE_TREE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/graph.h"

namespace cfgkit {

// A position in a tree's preorder. A loop, scope or switch is named by its index.
using TreeIndex = uint32_t;
inline constexpr TreeIndex kNoTreeIndex = UINT32_MAX;

// The children of every node but kBlock and kTest are a body: they run one after another.
enum class TreeOp : uint8_t {
  // Runs `block`. If that has several distinct successors, the children are one kArm for each.
  kBlock,
  // Runs the kArm child whose `values` hold `selector`. There are two, or with
  // Capabilities::selector_switch at least two, in ascending order; the last needs no comparison.
  kTest,
  // One way out of its parent: to the successor `block`, or for the selector's `values`.
  kArm,
  // Repeats its body, whose last node may be a kContinuing. Each repeat goes on to `block`, for
  // which a selector holds `values.low`.
  kLoop,
  // The end of a loop's body, where `continue` goes.
  kContinuing,
  // Runs its body once; exists to be left by kBreak.
  kScope,
  // Leaves the loop, scope or switch `label`.
  kBreak,
  // Restarts the loop `label`.
  kContinue,
  // Leaves the function, as the end of the tree does.
  kReturn,
  // Assigns `values.low` to `selector`, on the way to `block` (kNoNode: to the function's end).
  kSet,
};

// Selectors are integer variables that the structurizer adds. None is live while a block runs.
inline constexpr uint8_t kGeneralSelector = 0;
// Only branches marked as uniform decide this one's value, so its tests are uniform too.
inline constexpr uint8_t kUniformSelector = 1;

struct SelectorRange {
  uint32_t low = 0;
  uint32_t high = 0;  // Inclusive.

  bool Contains(uint32_t value) const { return low <= value && value <= high; }
};

struct TreeNode {
  TreeOp op;
  uint8_t selector = kGeneralSelector;
  Node block = kNoNode;
  TreeIndex label = kNoTreeIndex;
  SelectorRange values = {};
  // The tree fills these in. A node's descendants lie between it and `end`.
  TreeIndex parent = kNoTreeIndex;
  TreeIndex end = 0;
};

// The nodes are stored in preorder, so a tree of any depth is walked without recursion.
class Tree {
 public:
  // The indices of a run of siblings.
  class Siblings {
   public:
    class Iterator {
     public:
      Iterator(const Tree* tree, TreeIndex index) : tree_(tree), index_(index) {}
      TreeIndex operator*() const { return index_; }
      Iterator& operator++() {
        index_ = (*tree_)[index_].end;
        return *this;
      }
      bool operator==(const Iterator&) const = default;

     private:
      const Tree* tree_;
      TreeIndex index_;
    };

    Siblings(const Tree* tree, TreeIndex begin, TreeIndex end)
        : tree_(tree), begin_(begin), end_(end) {}
    Iterator begin() const { return {tree_, begin_}; }
    Iterator end() const { return {tree_, end_}; }
    bool empty() const { return begin_ == end_; }

   private:
    const Tree* tree_;
    TreeIndex begin_;
    TreeIndex end_;
  };

  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  const TreeNode& operator[](TreeIndex index) const { return nodes_[index]; }
  std::span<const TreeNode> nodes() const { return nodes_; }

  // The function's body.
  Siblings body() const { return {this, 0, size()}; }
  Siblings children(TreeIndex index) const { return {this, index + 1, nodes_[index].end}; }
  // kNoTreeIndex for the last of its siblings.
  TreeIndex next_sibling(TreeIndex index) const {
    const TreeNode& node = nodes_[index];
    const TreeIndex limit = node.parent == kNoTreeIndex ? size() : nodes_[node.parent].end;
    return node.end < limit ? node.end : kNoTreeIndex;
  }

  // Whether the node is a block or test with more than two arms.
  bool IsSwitch(TreeIndex index) const;
  // Whether the node is a two-way branch that ends a loop's body or its continuing part, with one
  // arm that breaks out of that loop, and nothing else in its arms but kSet.
  bool IsTailExit(TreeIndex index) const;
  bool HasSelectors() const;

  // Calls `enter(index)` before each node's children, and `leave(index)` after them.
  template <typename Enter, typename Leave>
  void Walk(Enter&& enter, Leave&& leave) const {
    for (TreeIndex index = 0; index < size(); ++index) {
      enter(index);
      for (TreeIndex done = index; done != kNoTreeIndex && nodes_[done].end == index + 1;
           done = nodes_[done].parent) {
        leave(done);
      }
    }
  }

  // Building: nodes added between Open() and the matching Close() are that node's children.
  TreeIndex Add(TreeNode node) {
    const TreeIndex index = size();
    node.parent = open_;
    node.end = index + 1;
    nodes_.push_back(node);
    return index;
  }
  TreeIndex Open(const TreeNode& node) { return open_ = Add(node); }
  void Close() {
    nodes_[open_].end = size();
    open_ = nodes_[open_].parent;
  }
  // Empties the tree and keeps its memory.
  void Clear(uint32_t expected_size = 0) {
    nodes_.clear();
    nodes_.reserve(expected_size);
    open_ = kNoTreeIndex;
  }

 private:
  std::vector<TreeNode> nodes_;
  TreeIndex open_ = kNoTreeIndex;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_TREE_H_
