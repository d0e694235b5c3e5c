// The post-dominator tree of a graph.

#ifndef CFG_GRAPH_POST_DOMINATORS_H_
#define CFG_GRAPH_POST_DOMINATORS_H_

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

// A node post-dominates another if every path from the other to an exit passes through it. The
// exits are the nodes with no successor, and one latch of each outermost cycle that cannot be left.
// Nodes that the entry cannot reach are not in the tree.
class PostDominatorTree {
 public:
  PostDominatorTree() = default;
  explicit PostDominatorTree(const Graph& graph) { Compute(graph); }

  // Makes this the tree of `graph`, reusing its memory.
  void Compute(const Graph& graph);

  // An error if a successor is not in the graph. No node is then reachable.
  const absl::Status& status() const { return cycles_.status(); }

  // The root: a node that is not in the graph and follows every exit. Its number is the size of
  // the graph.
  Node virtual_exit() const { return reversed_.size() - 1; }
  std::span<const Node> exits() const { return reversed_.successors(virtual_exit()); }

  // The immediate post-dominator, which may be `virtual_exit()`; kNoNode for an unreachable node.
  Node parent(Node node) const { return tree_.parent(node); }

  // Constant time. A reachable node post-dominates itself.
  bool PostDominates(Node post_dominator, Node node) const {
    return tree_.Dominates(post_dominator, node);
  }

  // The same tree, as the dominator tree of `reversed()`: the reachable part of the graph with its
  // edges turned round, and an edge from the virtual exit to each exit.
  const DominatorTree& tree() const { return tree_; }
  const Graph& reversed() const { return reversed_; }

  // The graph's cycles, which were needed to find the exits.
  const CycleNest& cycles() const { return cycles_; }

 private:
  void FindExits(const Graph& graph);

  CycleNest cycles_;
  std::vector<bool> is_exit_;
  Graph extended_;
  Graph reversed_;
  DominatorTree tree_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_POST_DOMINATORS_H_
