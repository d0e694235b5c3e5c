// Depth-first search, and the orders that it gives.

#ifndef CFG_GRAPH_DEPTH_FIRST_H_
#define CFG_GRAPH_DEPTH_FIRST_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/support/check.h"

namespace cfgkit {

// One search from a root, taking successors in the order they are listed. The orders hold only the
// nodes that the root reaches.
class DepthFirstSearch {
 public:
  DepthFirstSearch() = default;
  explicit DepthFirstSearch(const Graph& graph, Node root = 0) { Compute(graph, root); }

  // Searches `graph`, reusing this object's memory. An empty graph gives empty orders.
  void Compute(const Graph& graph, Node root = 0);

  // An error if the root or a successor is not in the graph. No node is then reachable.
  const absl::Status& status() const { return status_; }

  std::span<const Node> preorder() const { return preorder_; }
  // Every edge leads to a later node in this order, unless it is a back edge.
  std::span<const Node> reverse_postorder() const { return reverse_postorder_; }

  bool reachable(Node node) const {
    CFGKIT_CHECK(node < visits_.size(), "the graph has no such node");
    return visits_[node].first != kUnvisited;
  }

  // The position of a reachable node in the preorder.
  uint32_t preorder_index(Node node) const { return visits_[node].first; }

  // The node from which the search came to `node`; kNoNode for the root and unreachable nodes.
  Node parent(Node node) const { return visits_[node].parent; }

  // Whether `node` is `ancestor` or lies below it in the search tree. An edge to an ancestor is a
  // back edge. False if either is unreachable.
  bool IsAncestor(Node ancestor, Node node) const {
    return visits_[node].first - visits_[ancestor].first < visits_[ancestor].subtree_size;
  }

 private:
  static constexpr uint32_t kUnvisited = UINT32_MAX;

  struct Visit {
    uint32_t first = kUnvisited;
    uint32_t subtree_size = 0;
    uint32_t successors_taken = 0;
    Node parent = kNoNode;
  };

  absl::Status status_;
  std::vector<Visit> visits_;
  std::vector<Node> preorder_;
  std::vector<Node> reverse_postorder_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_DEPTH_FIRST_H_
