#include "cfg/graph/post_dominators.h"

#include <algorithm>
#include <cstddef>
#include <span>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

void PostDominatorTree::Compute(const Graph& graph) {
  cycles_.Compute(graph);
  FindExits(graph);
  extended_.Clear();
  for (Node node = 0; node < graph.size(); ++node) {
    extended_.AddNode(cycles_.reachable(node) ? graph.successors(node) : std::span<const Node>());
    if (is_exit_[node]) extended_.AddSuccessor(graph.size());
  }
  extended_.AddNode();
  reversed_.AssignReverseOf(extended_);
  tree_.Compute(reversed_, virtual_exit());
}

// Marks the last node of each strongly connected component that no edge leaves.
void PostDominatorTree::FindExits(const Graph& graph) {
  is_exit_.assign(graph.size(), false);
  const std::span<const Node> order = cycles_.order();
  for (size_t end = 0; end < order.size();) {
    const Cycle cycle = cycles_.innermost(order[end]);
    const std::span<const Node> component =
        cycle == kNoCycle ? order.subspan(end, 1) : cycles_.nodes(cycle);
    end += component.size();
    is_exit_[component.back()] = std::ranges::all_of(component, [&](Node node) {
      return std::ranges::all_of(graph.successors(node),
                                 [&](Node to) { return cycles_.position(to) < end; });
    });
  }
}

}  // namespace cfgkit
