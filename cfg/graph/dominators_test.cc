#include "cfg/graph/dominators.h"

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
using ::testing::ElementsAreArray;

TEST(DominatorTreeTest, JoinIsAChildOfItsBranch) {
  const DominatorTree tree(Graph{{1}, {3, 2}, {4}, {4}, {}, {4}});
  EXPECT_THAT(tree.children(1), ElementsAre(2, 3, 4));
  EXPECT_THAT(tree.subtree(1), ElementsAre(1, 2, 3, 4));
  EXPECT_EQ(tree.NearestCommonDominator(2, 4), 1);
  EXPECT_EQ(tree.parent(0), kNoNode);
  EXPECT_EQ(tree.parent(5), kNoNode);
}

TEST(DominatorTreeTest, ANodeDominatesWhatItsRemovalCutsOff) {
  DominatorTree tree;
  for (uint32_t seed = 0; seed < testing::Scaled(3000); ++seed) {
    const Graph graph = RandomGraph(seed, 30);
    SCOPED_TRACE(ToString(graph));
    tree.Compute(graph);
    const std::vector<bool> reachable = ReachableAvoiding(graph, 0);
    for (Node a = 0; a < graph.size(); ++a) {
      const std::vector<bool> without_a = ReachableAvoiding(graph, 0, a);
      std::vector<Node> children;
      for (Node b = 0; b < graph.size(); ++b) {
        ASSERT_EQ(tree.Dominates(a, b), reachable[b] && !without_a[b]) << a << " " << b;
      }
      for (Node b : tree.search().reverse_postorder()) {
        if (tree.StrictlyDominates(a, b) && tree.depth(b) == tree.depth(a) + 1) {
          ASSERT_EQ(tree.parent(b), a);
          children.push_back(b);
        }
      }
      ASSERT_THAT(tree.children(a), ElementsAreArray(children));
    }
  }
}

TEST(DominatorTreeTest, HandlesAMillionNodes) {
  constexpr uint32_t kDepth = 500'000;
  EXPECT_EQ(DominatorTree(NestedLoops(kDepth, false)).depth(2 * kDepth), 2 * kDepth);
  EXPECT_EQ(DominatorTree(NestedLoops(kDepth, true)).depth(2 * kDepth), 2);
}

}  // namespace
}  // namespace cfgkit
