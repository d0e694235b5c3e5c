#include "cfg/graph/depth_first.h"

#include <algorithm>
#include <cstdint>
#include <span>

#include "absl/strings/str_cat.h"
#include "cfg/graph/check_graph.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

void DepthFirstSearch::Compute(const Graph& graph, Node root) {
  visits_.assign(graph.size(), Visit{});
  preorder_.clear();
  reverse_postorder_.clear();
  status_ = internal::CheckGraph(graph);
  if (graph.size() == 0 || !status_.ok()) return;
  if (root >= graph.size()) {
    status_ = absl::InvalidArgumentError(
        absl::StrCat("the root is node ", root, ", but the graph has ", graph.size(), " nodes"));
    return;
  }

  // The parent links serve as the stack.
  Enter(root, kNoNode);
  for (Node node = root; node != kNoNode;) {
    Visit& visit = visits_[node];
    const std::span<const Node> successors = graph.successors(node);
    if (visit.finish < successors.size()) {
      const Node next = successors[visit.finish++];
      if (reachable(next)) continue;
      Enter(next, node);
      node = next;
    } else {
      visit.subtree_size = static_cast<uint32_t>(preorder_.size()) - visit.first;
      visit.finish = static_cast<uint32_t>(reverse_postorder_.size());
      reverse_postorder_.push_back(node);
      node = visit.parent;
    }
  }
  std::ranges::reverse(reverse_postorder_);
}

void DepthFirstSearch::Enter(Node node, Node parent) {
  visits_[node].first = static_cast<uint32_t>(preorder_.size());
  visits_[node].parent = parent;
  preorder_.push_back(node);
}

}  // namespace cfgkit
