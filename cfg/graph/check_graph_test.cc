#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/post_dominators.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

TEST(CheckGraphTest, ASuccessorOutOfRangeIsAnErrorAndNothingIsReachable) {
  for (const Node stray : {Node{3}, Node{4'000'000}, kNoNode}) {
    const Graph graph = {{1}, {2, stray}, {1}};
    const absl::Status expected = absl::InvalidArgumentError(
        "node 1 has successor " + std::to_string(stray) + ", but the graph has 3 nodes");
    const DominatorTree dominators(graph);
    EXPECT_EQ(dominators.status(), expected);
    EXPECT_FALSE(dominators.reachable(0));
    const CycleNest cycles(graph);
    EXPECT_EQ(cycles.status(), expected);
    EXPECT_EQ(cycles.size(), 0);
    EXPECT_EQ(PostDominatorTree(graph).status(), expected);
  }
}

TEST(CheckGraphTest, SoIsARootAndTheNextGraphClearsIt) {
  const Graph graph = {{1}, {}};
  DominatorTree dominators(graph, /*root=*/2);
  EXPECT_EQ(dominators.status().message(), "the root is node 2, but the graph has 2 nodes");
  dominators.Compute(graph);
  EXPECT_TRUE(dominators.status().ok());
  EXPECT_EQ(dominators.parent(1), 0);
}

}  // namespace
}  // namespace cfgkit
