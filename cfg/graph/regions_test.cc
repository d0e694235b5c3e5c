#include "cfg/graph/regions.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <set>
#include <utility>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/post_dominators.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAre;
using ::testing::FieldsAre;

// The nodes of each region, by its entry and exit.
using RegionNodes = std::map<std::pair<Node, Node>, std::set<Node>>;

// Empty unless the nodes from `entry` up to `exit` are entered only at `entry`.
std::set<Node> SlowRegion(const Graph& graph, Node entry, Node exit) {
  const std::vector<bool> reachable = ReachableAvoiding(graph, 0);
  const std::vector<bool> inside = ReachableAvoiding(graph, entry, exit);
  if (inside[0] && entry != 0) return {};
  std::set<Node> nodes;
  for (Node from = 0; from < graph.size(); ++from) {
    if (inside[from]) nodes.insert(from);
    for (Node to : graph.successors(from)) {
      if (reachable[from] && !inside[from] && inside[to] && to != entry) return {};
    }
  }
  return nodes;
}

RegionNodes SlowRegions(const Graph& graph) {
  const PostDominatorTree tree(graph);
  RegionNodes regions;
  for (Node entry : tree.cycles().order()) {
    std::vector<Node> earlier_exits;
    for (Node exit = tree.parent(entry); exit != tree.virtual_exit(); exit = tree.parent(exit)) {
      const std::set<Node> nodes = SlowRegion(graph, entry, exit);
      if (nodes.empty()) continue;
      const bool is_sequence = std::ranges::any_of(earlier_exits, [&](Node middle) {
        const std::set<Node> rest = SlowRegion(graph, middle, exit);
        return !rest.empty() && !rest.contains(entry);
      });
      const bool is_trivial =
          nodes.size() == 1 && std::ranges::count(graph.successors(entry), entry) == 0;
      if (!is_sequence && !is_trivial) regions[{entry, exit}] = nodes;
      earlier_exits.push_back(exit);
    }
  }
  return regions;
}

TEST(FindRegionsTest, NestedIfsShareAnExit) {
  const RegionTree tree = FindRegions(Graph{{1, 3}, {2, 3}, {3}, {}});
  EXPECT_THAT(tree.regions, ElementsAre(FieldsAre(0, 3, kNoRegion), FieldsAre(1, 3, 0)));
  EXPECT_THAT(tree.innermost, ElementsAre(0, 1, 1, kNoRegion));
}

TEST(FindRegionsTest, ALoopSharesItsEntryWithTheBranchThatStartsIt) {
  const RegionTree tree = FindRegions(Graph{{1}, {2, 3}, {3}, {1, 4}, {}});
  EXPECT_THAT(tree.regions, ElementsAre(FieldsAre(1, 4, kNoRegion), FieldsAre(1, 3, 0)));
}

TEST(FindRegionsTest, FindsEachLoopOfADeepNest) {
  constexpr uint32_t kDepth = 2000;
  const RegionTree tree = FindRegions(NestedLoops(kDepth, false));
  ASSERT_EQ(tree.regions.size(), kDepth);
  EXPECT_THAT(tree.regions.back(), FieldsAre(kDepth - 1, kDepth + 1, kDepth - 2));
}

TEST(FindRegionsTest, MatchesTheDefinition) {
  for (uint32_t seed = 0; seed < testing::Scaled(20'000); ++seed) {
    const Graph graph = RandomGraph(seed, 16);
    const RegionTree tree = FindRegions(graph);
    RegionNodes found;
    for (Node node = 0; node < graph.size(); ++node) {
      for (uint32_t i = tree.innermost[node]; i != kNoRegion; i = tree.regions[i].parent) {
        found[{tree.regions[i].entry, tree.regions[i].exit}].insert(node);
      }
    }
    ASSERT_EQ(found, SlowRegions(graph)) << ToString(graph);
  }
}

}  // namespace
}  // namespace cfgkit
