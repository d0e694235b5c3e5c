#include "cfg/graph/frontiers.h"

#include <cstdint>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/post_dominators.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::ElementsAreArray;
using ::testing::UnorderedElementsAreArray;

std::vector<Node> SlowFrontier(const DominatorTree& tree, Node node) {
  std::vector<Node> frontier;
  for (Node join = 0; join < tree.predecessors().size(); ++join) {
    bool dominates_edge = false;
    for (Node from : tree.predecessors().successors(join)) {
      dominates_edge |= tree.Dominates(node, from);
    }
    if (dominates_edge && !tree.StrictlyDominates(node, join)) frontier.push_back(join);
  }
  return frontier;
}

std::vector<Node> SlowIteratedFrontier(const DominatorTree& tree, std::vector<Node> pending,
                                       Node dead) {
  std::vector<Node> result;
  std::vector<bool> found(tree.predecessors().size());
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    for (Node join : SlowFrontier(tree, node)) {
      if (found[join] || join == dead) continue;
      found[join] = true;
      result.push_back(join);
      pending.push_back(join);
    }
  }
  return result;
}

TEST(FrontiersTest, FrontiersMatchTheDefinition) {
  IteratedFrontier iterated;
  for (uint32_t seed = 0; seed < testing::Scaled(1500); ++seed) {
    const Graph graph = RandomGraph(seed, 24);
    SCOPED_TRACE(ToString(graph));
    const DominatorTree tree(graph);
    const Graph frontiers = DominanceFrontiers(tree);
    iterated.Reset(graph, tree);
    for (Node node = 0; node < graph.size(); ++node) {
      ASSERT_THAT(frontiers.successors(node), ElementsAreArray(SlowFrontier(tree, node)));
      const std::vector<Node> definitions = {node, (node * 7 + seed) % graph.size()};
      ASSERT_THAT(iterated.Of(definitions),
                  UnorderedElementsAreArray(SlowIteratedFrontier(tree, definitions, kNoNode)));
      const Node dead = seed % graph.size();
      ASSERT_THAT(iterated.Of(definitions, [&](Node join) { return join != dead; }),
                  UnorderedElementsAreArray(SlowIteratedFrontier(tree, definitions, dead)));
    }
  }
}

TEST(FrontiersTest, ControlDependenceMatchesTheDefinition) {
  for (uint32_t seed = 0; seed < testing::Scaled(1500); ++seed) {
    const Graph graph = RandomGraph(seed, 24);
    const PostDominatorTree tree(graph);
    const Graph dependences = ControlDependences(tree);
    for (Node node = 0; node < graph.size(); ++node) {
      std::vector<Node> branches;
      for (Node branch = 0; branch < graph.size(); ++branch) {
        bool decides = false;
        for (Node to : graph.successors(branch)) decides |= tree.PostDominates(node, to);
        if (decides && tree.tree().reachable(branch) &&
            (node == branch || !tree.PostDominates(node, branch))) {
          branches.push_back(branch);
        }
      }
      ASSERT_THAT(dependences.successors(node), ElementsAreArray(branches)) << ToString(graph);
    }
  }
}

TEST(FrontiersTest, IteratesWhereTheFrontiersAreTooLargeToList) {
  constexpr uint32_t kDepth = 200'000;
  const Graph graph = NestedLoops(kDepth, false);
  const DominatorTree tree(graph);
  EXPECT_EQ(IteratedFrontier(graph, tree).Of(std::vector<Node>{kDepth}).size(), kDepth);
}

}  // namespace
}  // namespace cfgkit
