#include "cfg/graph/frequency.h"

#include <cmath>
#include <cstdint>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

// What flows into each node, the run of the graph included.
std::vector<double> Inflows(const Graph& graph, const Frequencies& frequencies) {
  std::vector<double> inflows(graph.size());
  inflows[0] = 1;
  for (Node from = 0; from < graph.size(); ++from) {
    uint32_t edge = graph.first_edge(from);
    for (Node to : graph.successors(from)) inflows[to] += frequencies.edge(edge++);
  }
  return inflows;
}

// Every node gets an edge to a new exit, so that each cycle ends.
Graph WithExits(const Graph& graph) {
  Graph result;
  for (Node node = 0; node < graph.size(); ++node) {
    result.AddNode(graph.successors(node));
    result.AddSuccessor(graph.size());
  }
  result.AddNode();
  return result;
}

TEST(FrequenciesTest, GuessesFromLoopsAndColdNodes) {
  const Graph graph = {{1, 2}, {1, 4}, {3}, {}, {}, {4}};
  const Frequencies plain(graph);
  EXPECT_DOUBLE_EQ(plain.node(1), 4.5);
  EXPECT_DOUBLE_EQ(plain.edge(graph.first_edge(1)), 4);
  EXPECT_DOUBLE_EQ(plain.node(4), 0.5);
  EXPECT_EQ(plain.node(5), 0);
  const Frequencies marked(graph, {{}, {false, false, false, true, false, false}});
  EXPECT_DOUBLE_EQ(marked.node(2), 1.0 / 1025);
}

TEST(FrequenciesTest, WeightsOverruleGuesses) {
  const Graph graph = {{1, 2}, {1, 2}, {}};
  const Frequencies frequencies(graph, {{0, 0, 1, 3}, {}});
  EXPECT_DOUBLE_EQ(frequencies.probability(0), 0.5);
  EXPECT_DOUBLE_EQ(frequencies.node(1), 0.5 / 0.75);
}

TEST(FrequenciesTest, KeepsTheFlowExactlyIfReducibleAndElseRoughly) {
  for (uint32_t seed = 0; seed < testing::Scaled(400); ++seed) {
    const bool is_reducible = seed % 2 == 0;
    const Graph graph =
        WithExits(is_reducible ? RandomReducibleGraph(seed, 20) : RandomGraph(seed, 20));
    const Frequencies frequencies(graph, {std::vector<double>(graph.edge_count(), 1), {}});
    const std::vector<double> inflows = Inflows(graph, frequencies);
    for (Node node = 0; node < graph.size(); ++node) {
      ASSERT_NEAR(frequencies.node(node), inflows[node], is_reducible ? 1e-9 : 0.01)
          << ToString(graph);
    }
  }
}

TEST(FrequenciesTest, StaysFiniteInEndlessCyclesAndDeepNests) {
  EXPECT_TRUE(std::isfinite(Frequencies(Graph{{1, 2}, {2}, {1}}).node(2)));
  constexpr uint32_t kDepth = 3000;
  for (bool side_entries : {false, true}) {
    const Graph graph = NestedLoops(kDepth, side_entries);
    const Frequencies frequencies(graph);
    for (Node node = 0; node < graph.size(); ++node) {
      ASSERT_GE(frequencies.node(node), Frequencies::kLeast);
      ASSERT_LE(frequencies.node(node), Frequencies::kMost);
    }
    if (side_entries) continue;
    EXPECT_NEAR(frequencies.node(5) / frequencies.node(4), 9, 1e-9);
  }
}

}  // namespace
}  // namespace cfgkit
