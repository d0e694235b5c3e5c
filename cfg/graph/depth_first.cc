#include "cfg/graph/depth_first.h"

#include <cstdint>
#include <span>

#include "absl/strings/str_cat.h"
#include "cfg/graph/check_graph.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

void DepthFirstSearch::Compute(const Graph& graph, Node root) {
  visits_.assign(graph.size(), Visit{});
  status_ = internal::CheckGraph(graph);
  if (status_.ok() && graph.size() != 0 && root >= graph.size()) {
    status_ = absl::InvalidArgumentError(
        absl::StrCat("the root is node ", root, ", but the graph has ", graph.size(), " nodes"));
  }
  const uint32_t size = status_.ok() ? graph.size() : 0;
  preorder_.resize(size);
  reverse_postorder_.resize(size);
  if (size == 0) return;

  uint32_t entered = 0;
  uint32_t finished = 0;
  const auto enter = [&](Node node, Node parent) {
    visits_[node].first = entered;
    visits_[node].parent = parent;
    preorder_[entered++] = node;
  };
  // The parent links serve as the stack.
  enter(root, kNoNode);
  for (Node node = root; node != kNoNode;) {
    Visit& visit = visits_[node];
    const std::span<const Node> successors = graph.successors(node);
    uint32_t taken = visit.successors_taken;
    while (taken < successors.size() && reachable(successors[taken])) ++taken;
    if (taken < successors.size()) {
      visit.successors_taken = taken + 1;
      enter(successors[taken], node);
      node = successors[taken];
    } else {
      visit.subtree_size = entered - visit.first;
      reverse_postorder_[size - ++finished] = node;
      node = visit.parent;
    }
  }
  preorder_.resize(entered);
  reverse_postorder_.erase(reverse_postorder_.begin(), reverse_postorder_.end() - entered);
}

}  // namespace cfgkit
