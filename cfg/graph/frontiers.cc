#include "cfg/graph/frontiers.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

// Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm", figure 5.
Graph DominanceFrontiers(const DominatorTree& dominators) {
  const Graph& predecessors = dominators.predecessors();
  Graph owners;  // For each node, the nodes in whose frontier it is.
  std::vector<Node> last_join(predecessors.size(), kNoNode);
  for (Node join = 0; join < predecessors.size(); ++join) {
    owners.AddNode();
    for (Node node : predecessors.successors(join)) {
      if (!dominators.reachable(node)) continue;
      for (; node != dominators.parent(join) && last_join[node] != join;
           node = dominators.parent(node)) {
        last_join[node] = join;
        owners.AddSuccessor(node);
      }
    }
  }
  Graph frontiers;
  frontiers.AssignReverseOf(owners);
  return frontiers;
}

void IteratedFrontier::Reset(const Graph& graph, const DominatorTree& dominators) {
  graph_ = &graph;
  dominators_ = &dominators;
  marks_.assign(graph.size(), Marks{});
  const std::span<const Node> nodes = dominators.preorder();
  for (size_t i = nodes.size(); i-- > 0;) {
    uint32_t& shallowest = marks_[nodes[i]].shallowest_target;
    for (Node to : graph.successors(nodes[i])) {
      shallowest = std::min(shallowest, dominators.depth(to));
    }
    for (Node child : dominators.children(nodes[i])) {
      shallowest = std::min(shallowest, marks_[child].shallowest_target);
    }
  }
}

std::span<const Node> IteratedFrontier::Of(std::span<const Node> definitions,
                                           const std::function<bool(Node)>& is_live) {
  ++query_;
  result_.clear();
  for (Node node : definitions) {
    if (dominators_->reachable(node)) Enqueue(node);
  }
  while (!deepest_first_.empty()) {
    std::ranges::pop_heap(deepest_first_);
    const Node root = deepest_first_.back().second;
    deepest_first_.pop_back();
    WalkSubtree(root, is_live);
  }
  return result_;
}

void IteratedFrontier::Enqueue(Node node) {
  if (marks_[node].queued == query_) return;
  marks_[node].queued = query_;
  deepest_first_.emplace_back(dominators_->depth(node), node);
  std::ranges::push_heap(deepest_first_);
}

// The frontier of `root` is where its subtree's edges lead, if that is no deeper than `root`. A
// part that a deeper root has walked has given all its frontier already.
void IteratedFrontier::WalkSubtree(Node root, const std::function<bool(Node)>& is_live) {
  const uint32_t depth = dominators_->depth(root);
  const std::span<const Node> subtree = dominators_->subtree(root);
  for (size_t i = 0; i < subtree.size();) {
    const Node node = subtree[i];
    if (marks_[node].walked == query_ || marks_[node].shallowest_target > depth) {
      i += dominators_->subtree(node).size();
      continue;
    }
    ++i;
    marks_[node].walked = query_;
    for (Node to : graph_->successors(node)) {
      if (dominators_->depth(to) > depth || marks_[to].reached == query_) continue;
      marks_[to].reached = query_;
      if (is_live && !is_live(to)) continue;
      result_.push_back(to);
      Enqueue(to);
    }
  }
}

}  // namespace cfgkit
