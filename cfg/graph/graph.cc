#include "cfg/graph/graph.h"

#include <cstddef>

namespace cfgkit {

Graph::Graph(std::initializer_list<std::initializer_list<Node>> successor_lists) {
  for (std::initializer_list<Node> successors : successor_lists) AddNode(successors);
}

Node Graph::AddNode(std::span<const Node> successors) {
  for (Node to : successors) nodes_needed_ = std::max(nodes_needed_, uint64_t{to} + 1);
  targets_.insert(targets_.end(), successors.begin(), successors.end());
  return AddNode();
}

void Graph::AssignReverseOf(const Graph& forward) {
  CFGKIT_CHECK(forward.is_complete(), "a successor is not in the graph");
  nodes_needed_ = 0;
  starts_.assign(forward.size() + 2, 0);
  for (Node to : forward.targets_) ++starts_[to + 2];
  for (size_t i = 2; i < starts_.size(); ++i) starts_[i] += starts_[i - 1];
  targets_.resize(forward.edge_count());
  for (Node from = 0; from < forward.size(); ++from) {
    for (Node to : forward.successors(from)) targets_[starts_[to + 1]++] = from;
  }
  starts_.pop_back();
}

}  // namespace cfgkit
