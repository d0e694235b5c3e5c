// Graphs for property tests, and the slow searches with which tests check fast algorithms.

#ifndef CFG_TESTING_TEST_GRAPHS_H_
#define CFG_TESTING_TEST_GRAPHS_H_

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cfg/graph/graph.h"

namespace cfgkit {

// A graph of 1 to `max_nodes` nodes, the same for one seed everywhere. Seeds vary in density and
// shape, and give several exits, endless and irreducible cycles, self loops, repeated successors,
// edges to the entry and unreachable nodes.
Graph RandomGraph(uint32_t seed, uint32_t max_nodes);

// The same without the edges that would close an irreducible cycle or lead to the entry.
Graph RandomReducibleGraph(uint32_t seed, uint32_t max_nodes);

// The largest of a few such graphs, since small ones leave most passes nothing to do. One in
// `irreducible_period` may be irreducible.
Graph BusyGraph(uint32_t seed, uint32_t max_nodes, uint32_t irreducible_period = 2);

// A BusyGraph in which more nodes repeat themselves, jump far ahead, or lead to a node of their own
// that is an exit or starts all over, so that loops nest and have several ways out.
Graph LeakyGraph(uint32_t seed, uint32_t max_nodes);

// `depth` loops, one inside the other: headers 0 to depth - 1, their latches, innermost first, and
// an exit. With `side_entries` the entry also jumps to each latch, which makes the inner loops
// irreducible.
Graph NestedLoops(uint32_t depth, bool side_entries);

// Which nodes a path from `from` reaches without touching a node in `avoided`.
std::vector<bool> ReachableAvoiding(const Graph& graph, Node from,
                                    std::span<const Node> avoided = {});
inline std::vector<bool> ReachableAvoiding(const Graph& graph, Node from, Node avoided) {
  return ReachableAvoiding(graph, from, {&avoided, 1});
}

// The graph as an initializer, such as "{{1, 2}, {2}, {}}", for failure messages.
std::string ToString(const Graph& graph);

}  // namespace cfgkit

#endif  // CFG_TESTING_TEST_GRAPHS_H_
