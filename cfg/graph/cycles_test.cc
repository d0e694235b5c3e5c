#include "cfg/graph/cycles.h"

#include <cstdint>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/graph/graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::UnorderedElementsAreArray;

// The nodes that lie on a closed path through `header` that touches no node searched earlier.
std::vector<Node> SlowCycle(const Graph& graph, const DepthFirstSearch& search, Node header) {
  const auto earlier = search.preorder().first(search.preorder_index(header));
  const std::vector<bool> from_header = ReachableAvoiding(graph, header, earlier);
  std::vector<Node> members;
  for (Node node = 0; node < graph.size(); ++node) {
    bool returns = false;
    for (Node to : graph.successors(node)) returns |= ReachableAvoiding(graph, to, earlier)[header];
    if (from_header[node] && returns) members.push_back(node);
  }
  return members;
}

std::vector<Node> SlowEntries(const Graph& graph, const CycleNest& nest, Cycle cycle) {
  std::vector<Node> entries;
  for (Node node : nest.nodes(cycle)) {
    bool entered = node == 0;
    for (Node from : nest.order()) {
      for (Node to : graph.successors(from)) entered |= to == node && !nest.Contains(cycle, from);
    }
    if (entered) entries.push_back(node);
  }
  return entries;
}

TEST(CycleNestTest, FindsALoopInsideAnIrreducibleCycle) {
  const CycleNest nest(Graph{{1, 2}, {2}, {3}, {3, 1, 4}, {}});
  ASSERT_EQ(nest.size(), 2);
  EXPECT_THAT(nest.nodes(0), ElementsAre(1, 2, 3));
  EXPECT_THAT(nest.Entries(0), ElementsAre(1, 2));
  EXPECT_THAT(nest.nodes(1), ElementsAre(3));
  EXPECT_EQ(nest.parent(1), 0);
  EXPECT_TRUE(nest.IsReducible(1));
  EXPECT_FALSE(nest.IsReducible());
}

TEST(CycleNestTest, MatchesTheDefinition) {
  CycleNest nest;
  for (uint32_t seed = 0; seed < testing::Scaled(2000); ++seed) {
    const Graph graph = RandomGraph(seed, 20);
    SCOPED_TRACE(ToString(graph));
    nest.Compute(graph);
    const DepthFirstSearch search(graph);
    std::vector<Cycle> innermost(graph.size(), kNoCycle);
    for (Node node : search.preorder()) {
      const std::vector<Node> members = SlowCycle(graph, search, node);
      ASSERT_EQ(nest.IsHeader(node), !members.empty());
      if (members.empty()) continue;
      const Cycle cycle = nest.innermost(node);
      ASSERT_THAT(nest.nodes(cycle), UnorderedElementsAreArray(members));
      ASSERT_EQ(nest.parent(cycle), innermost[node]);
      ASSERT_EQ(nest.Entries(cycle), SlowEntries(graph, nest, cycle));
      ASSERT_EQ(nest.IsReducible(cycle), nest.Entries(cycle).size() == 1);
      for (Node member : members) innermost[member] = cycle;
    }
    for (Node node = 0; node < graph.size(); ++node) {
      ASSERT_EQ(nest.innermost(node), innermost[node]);
    }
  }
}

TEST(CycleNestTest, OnlyEdgesToEnclosingHeadersLeadBackwards) {
  for (uint32_t seed = 0; seed < testing::Scaled(3000); ++seed) {
    const Graph graph = RandomGraph(seed, 40);
    const CycleNest nest(graph);
    for (Node from : nest.order()) {
      for (Node to : graph.successors(from)) {
        ASSERT_EQ(nest.position(to) <= nest.position(from),
                  nest.IsHeader(to) && nest.Contains(nest.innermost(to), from))
            << ToString(graph);
      }
    }
    ASSERT_TRUE(CycleNest(RandomReducibleGraph(seed, 40)).IsReducible());
  }
}

TEST(CycleNestTest, HandlesHalfAMillionNestedCycles) {
  constexpr uint32_t kDepth = 500'000;
  for (bool side_entries : {false, true}) {
    const CycleNest nest(NestedLoops(kDepth, side_entries));
    EXPECT_EQ(nest.depth(nest.innermost(kDepth)), kDepth);
    EXPECT_EQ(nest.IsReducible(), !side_entries);
  }
}

}  // namespace
}  // namespace cfgkit
