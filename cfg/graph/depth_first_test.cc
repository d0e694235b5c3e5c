#include "cfg/graph/depth_first.h"

#include "cfg/graph/graph.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

TEST(DepthFirstSearchTest, TakesSuccessorsInOrderAndSkipsUnreachableNodes) {
  const DepthFirstSearch search(Graph{{2, 1}, {3}, {3}, {0}, {1}});
  EXPECT_THAT(search.preorder(), ElementsAre(0, 2, 3, 1));
  EXPECT_THAT(search.reverse_postorder(), ElementsAre(0, 1, 2, 3));
  EXPECT_EQ(search.preorder_index(1), 3);
  EXPECT_EQ(search.parent(3), 2);
  EXPECT_TRUE(search.IsAncestor(0, 3));
  EXPECT_FALSE(search.IsAncestor(1, 3));
  EXPECT_FALSE(search.reachable(4));
  EXPECT_FALSE(search.IsAncestor(0, 4));
  EXPECT_FALSE(search.IsAncestor(4, 4));
}

TEST(DepthFirstSearchTest, EmptyGraphHasEmptyOrders) {
  EXPECT_THAT(DepthFirstSearch(Graph()).preorder(), IsEmpty());
}

}  // namespace
}  // namespace cfgkit
