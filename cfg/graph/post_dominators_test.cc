#include "cfg/graph/post_dominators.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;

TEST(PostDominatorTreeTest, TheLatchOfAnEndlessLoopIsAnExit) {
  const PostDominatorTree tree(Graph{{1, 2}, {}, {3, 4}, {4}, {2}, {}});
  EXPECT_THAT(tree.exits(), ElementsAre(1, 4));
  EXPECT_EQ(tree.parent(0), tree.virtual_exit());
  EXPECT_EQ(tree.parent(2), 4);
  EXPECT_EQ(tree.parent(5), kNoNode);
}

TEST(PostDominatorTreeTest, ANodePostDominatesWhatItsRemovalCutsOffFromTheExits) {
  PostDominatorTree tree;
  for (uint32_t seed = 0; seed < testing::Scaled(1500); ++seed) {
    const Graph graph = RandomGraph(seed, 20);
    SCOPED_TRACE(ToString(graph));
    tree.Compute(graph);
    const auto exits_reached = [&](Node from, Node avoided) {
      const std::vector<bool> reached = ReachableAvoiding(graph, from, avoided);
      return std::ranges::count_if(tree.exits(), [&](Node exit) { return reached[exit]; });
    };
    for (Node exit : tree.exits()) ASSERT_EQ(exits_reached(exit, kNoNode), 1);
    const std::vector<bool> reachable = ReachableAvoiding(graph, 0);
    for (Node b = 0; b < graph.size(); ++b) {
      for (Node a = 0; a < graph.size(); ++a) {
        ASSERT_EQ(tree.PostDominates(a, b), reachable[b] && exits_reached(b, a) == 0);
      }
    }
  }
}

}  // namespace
}  // namespace cfgkit
