// A plain directed graph: the input of every algorithm in cfg/graph.

#ifndef CFG_GRAPH_GRAPH_H_
#define CFG_GRAPH_GRAPH_H_

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

#include "cfg/support/check.h"

namespace cfgkit {

// Nodes are numbered from 0, and node 0 is the entry.
using Node = uint32_t;
inline constexpr Node kNoNode = UINT32_MAX;

// Successor lists in two flat arrays. A node may list a successor twice, and may list a node that
// is added later; the graph is complete once every listed node has been added.
class Graph {
 public:
  Graph() = default;
  Graph(std::initializer_list<std::initializer_list<Node>> successor_lists);

  Node AddNode() {
    starts_.push_back(edge_count());
    return size() - 1;
  }
  Node AddNode(std::span<const Node> successors);

  // Adds an edge that leaves the node added last.
  void AddSuccessor(Node to) {
    CFGKIT_CHECK(size() != 0, "AddSuccessor needs AddNode first");
    nodes_needed_ = std::max(nodes_needed_, uint64_t{to} + 1);
    targets_.push_back(to);
    ++starts_.back();
  }

  // Empties the graph and keeps its memory.
  void Clear() {
    starts_.resize(1);
    targets_.clear();
    nodes_needed_ = 0;
  }

  uint32_t size() const { return static_cast<uint32_t>(starts_.size() - 1); }
  uint32_t edge_count() const { return static_cast<uint32_t>(targets_.size()); }

  bool is_complete() const { return nodes_needed_ <= size(); }

  std::span<const Node> successors(Node node) const {
    CFGKIT_CHECK(node < size(), "the graph has no such node");
    return {targets_.data() + starts_[node], targets_.data() + starts_[node + 1]};
  }

  // Edges are numbered in node order: `successors(node)[k]` is edge `first_edge(node) + k`.
  uint32_t first_edge(Node node) const { return starts_[node]; }

  // Makes this graph `forward` with every edge turned round, so that its successor lists are the
  // predecessor lists of `forward`, each in ascending order.
  void AssignReverseOf(const Graph& forward);

 private:
  std::vector<uint32_t> starts_ = {0};
  std::vector<Node> targets_;
  uint64_t nodes_needed_ = 0;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_GRAPH_H_
