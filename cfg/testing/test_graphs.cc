#include "cfg/testing/test_graphs.h"

#include <algorithm>
#include <cstdint>
#include <random>
#include <span>
#include <string>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

Graph RandomGraph(uint32_t seed, uint32_t max_nodes) {
  std::mt19937 random(seed);
  const auto below = [&](uint32_t bound) { return static_cast<uint32_t>(random() % bound); };
  const auto chance = [&](uint32_t percent) { return below(100) < percent; };
  const uint32_t size = 1 + below(max_nodes);
  const uint32_t reach = 2 + below(size);
  const uint32_t exit_percent = below(15);
  const uint32_t branch_percent = 30 + below(60);
  const uint32_t backward_percent = below(50);

  Graph graph;
  for (Node node = 0; node < size; ++node) {
    graph.AddNode();
    if (node > 0 && chance(exit_percent)) continue;
    uint32_t degree = chance(branch_percent) ? 2 : 1;
    if (chance(10)) degree += below(3);
    // Falling through to the next node keeps most of the graph reachable.
    const uint32_t falls_through = chance(80) ? below(degree) : degree;
    for (uint32_t k = 0; k < degree; ++k) {
      if (k != falls_through && chance(backward_percent)) {
        graph.AddSuccessor(node - below(std::min(reach, node + 1)));
      } else if (node + 1 < size) {
        const uint32_t skipped = k == falls_through ? 0 : below(std::min(reach, size - node - 1));
        graph.AddSuccessor(node + 1 + skipped);
      }
    }
  }
  return graph;
}

Graph RandomReducibleGraph(uint32_t seed, uint32_t max_nodes) {
  const Graph any = RandomGraph(seed, max_nodes);
  const DominatorTree dominators(any);
  Graph graph;
  for (Node node = 0; node < any.size(); ++node) {
    graph.AddNode();
    for (Node to : any.successors(node)) {
      const bool closes_cycle = dominators.search().IsAncestor(to, node);
      if (to != 0 && (!closes_cycle || dominators.Dominates(to, node))) graph.AddSuccessor(to);
    }
  }
  return graph;
}

Graph BusyGraph(uint32_t seed, uint32_t max_nodes, uint32_t irreducible_period) {
  constexpr uint32_t kChoices = 4;
  std::vector<Graph> graphs;
  for (uint32_t each = seed * kChoices; graphs.size() < kChoices; ++each) {
    graphs.push_back(seed % irreducible_period == 0 ? RandomGraph(each, max_nodes)
                                                    : RandomReducibleGraph(each, max_nodes));
  }
  return std::ranges::max(graphs, {}, [](const Graph& graph) {
    return std::ranges::count(ReachableAvoiding(graph, 0), true);
  });
}

Graph LeakyGraph(uint32_t seed, uint32_t max_nodes) {
  const Graph busy = BusyGraph(seed, max_nodes);
  std::mt19937 random(seed);
  Graph graph;
  Node exits = 0;
  for (Node node = 0; node < busy.size(); ++node) {
    graph.AddNode(busy.successors(node));
    if (busy.successors(node).size() != 1) continue;
    const uint32_t choice = random() % 5;
    if (choice <= 1) graph.AddSuccessor(busy.size() + exits++);
    if (choice == 2) graph.AddSuccessor(node + random() % (busy.size() - node));
    if (choice == 3) graph.AddSuccessor(node);
  }
  for (; exits > 0; --exits) {
    graph.AddNode();
    if (random() % 2 == 0) graph.AddSuccessor(0);
  }
  return graph;
}

Graph NestedLoops(uint32_t depth, bool side_entries) {
  Graph graph;
  for (Node header = 0; header < depth; ++header) {
    graph.AddNode();
    graph.AddSuccessor(header + 1);
    if (header > 0 || !side_entries) continue;
    for (Node latch = depth; latch < 2 * depth; ++latch) graph.AddSuccessor(latch);
  }
  for (Node header = depth; header-- > 0;) {
    const Node latch = graph.AddNode();
    graph.AddSuccessor(header);
    graph.AddSuccessor(latch + 1);
  }
  graph.AddNode();
  return graph;
}

std::vector<bool> ReachableAvoiding(const Graph& graph, Node from, std::span<const Node> avoided) {
  std::vector<bool> reached(graph.size());
  std::vector<Node> pending = {from};
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    if (reached[node] || std::ranges::count(avoided, node) > 0) continue;
    reached[node] = true;
    for (Node to : graph.successors(node)) pending.push_back(to);
  }
  return reached;
}

std::string ToString(const Graph& graph) {
  std::string text = "{";
  for (Node node = 0; node < graph.size(); ++node) {
    text += node == 0 ? "{" : ", {";
    for (Node to : graph.successors(node)) {
      if (text.back() != '{') text += ", ";
      text += std::to_string(to);
    }
    text += '}';
  }
  return text + '}';
}

}  // namespace cfgkit
