// The dominator tree of a graph.

#ifndef CFG_GRAPH_DOMINATORS_H_
#define CFG_GRAPH_DOMINATORS_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/depth_first.h"
#include "cfg/graph/graph.h"
#include "cfg/support/check.h"

namespace cfgkit {

// A node dominates another if every path from the root to the other passes through it. Nodes that
// the root cannot reach are not in the tree: they neither dominate nor are dominated.
//
// Built in O(E log N) by Lengauer and Tarjan, "A Fast Algorithm for Finding Dominators in a
// Flowgraph". The tree keeps no reference to the graph.
class DominatorTree {
 public:
  DominatorTree();
  explicit DominatorTree(const Graph& graph, Node root = 0) : DominatorTree() {
    Compute(graph, root);
  }
  DominatorTree(const DominatorTree&);
  DominatorTree& operator=(const DominatorTree&);
  DominatorTree(DominatorTree&&) noexcept;
  DominatorTree& operator=(DominatorTree&&) noexcept;
  ~DominatorTree();

  // Makes this the tree of `graph`, reusing its memory.
  void Compute(const Graph& graph, Node root = 0);

  // An error if the root or a successor is not in the graph. No node is then reachable.
  const absl::Status& status() const { return search_.status(); }

  bool reachable(Node node) const { return search_.reachable(node); }

  // The immediate dominator; kNoNode for the root and unreachable nodes.
  Node parent(Node node) const { return at(node).parent; }

  // The nodes that `node` immediately dominates, in the graph's reverse postorder.
  std::span<const Node> children(Node node) const {
    return {children_.data() + at(node).first_child, at(node).child_count};
  }

  // The number of strict dominators.
  uint32_t depth(Node node) const { return at(node).depth; }

  // The reachable nodes, each directly followed by all that it dominates.
  std::span<const Node> preorder() const { return preorder_; }
  // The position of a reachable node in `preorder()`.
  uint32_t preorder_index(Node node) const { return at(node).index; }
  // The run of `preorder()` that a reachable node dominates, itself first.
  std::span<const Node> subtree(Node node) const {
    return preorder().subspan(at(node).index, at(node).subtree_size);
  }

  // Constant time. A reachable node dominates itself.
  bool Dominates(Node dominator, Node node) const {
    return at(node).index - at(dominator).index < at(dominator).subtree_size;
  }
  bool StrictlyDominates(Node dominator, Node node) const {
    return dominator != node && Dominates(dominator, node);
  }

  // The deepest node that dominates two reachable nodes. Takes a step for each level between `a`
  // and the answer.
  Node NearestCommonDominator(Node a, Node b) const;

  // By-products, kept so that other analyses need not compute them again. `predecessors()` has
  // every edge turned round, those from unreachable nodes included.
  const DepthFirstSearch& search() const { return search_; }
  const Graph& predecessors() const { return predecessors_; }

 private:
  struct Place {
    Node parent = kNoNode;
    uint32_t index = UINT32_MAX;
    uint32_t subtree_size = 0;
    uint32_t depth = 0;
    uint32_t first_child = 0;
    uint32_t child_count = 0;
  };

  // Lengauer and Tarjan's record of a node. It is indexed by, and holds, search preorder indices.
  struct Vertex {
    uint32_t semidominator;
    uint32_t dominator;
    uint32_t ancestor;  // The link in the path-compressed forest.
    uint32_t best;      // Has the least semidominator on the way to `ancestor`.
    uint32_t bucket;    // The first of the vertices that this one semidominates.
    uint32_t next_in_bucket;
  };

  const Place& at(Node node) const {
    CFGKIT_CHECK(node < places_.size(), "the graph has no such node");
    return places_[node];
  }

  void FindParents();
  uint32_t Evaluate(uint32_t vertex, uint32_t first_linked);
  void LayOut();

  DepthFirstSearch search_;
  Graph predecessors_;
  std::vector<Place> places_;
  std::vector<Node> children_;
  std::vector<Node> preorder_;
  std::vector<Vertex> vertices_;
  std::vector<uint32_t> path_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_DOMINATORS_H_
