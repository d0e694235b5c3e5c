#include "cfg/graph/shortcuts.h"

#include <cstdint>
#include <random>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"

namespace cfgkit::internal {
namespace {

Shortcuts ReadyShortcuts(const DominatorTree& dominators, const std::vector<Node>& stops) {
  Shortcuts shortcuts;
  shortcuts.Reset(dominators);
  for (Node stop : stops) shortcuts.AddStop(stop);
  for (Node node = 0; node < dominators.predecessors().size(); ++node) shortcuts.Leap(0);
  return shortcuts;
}

// The nodes that a walk back from the start of `node` passes on its way to the start of `goal`.
std::vector<bool> WalkedBackOver(const DominatorTree& dominators, Node node, Node goal) {
  std::vector<bool> passed(dominators.predecessors().size());
  for (std::vector<Node> pending = {node}; !pending.empty();) {
    const Node next = pending.back();
    pending.pop_back();
    if (next == goal) continue;
    for (Node earlier : dominators.predecessors().successors(next)) {
      if (dominators.reachable(earlier) && !passed[earlier]) pending.push_back(earlier);
      passed[earlier] = true;
    }
  }
  return passed;
}

TEST(ShortcutsTest, NeverLeapsOverAStop) {
  uint32_t leaps = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(3000); ++seed) {
    const Graph graph = RandomGraph(seed, 20);
    const DominatorTree dominators(graph);
    std::minstd_rand random(seed + 1);
    std::vector<Node> stops;
    for (Node node : dominators.preorder()) {
      if (random() % 5 == 0) stops.push_back(node);
    }
    Shortcuts shortcuts = ReadyShortcuts(dominators, stops);
    for (Node node : dominators.preorder()) {
      const Node goal = shortcuts.Leap(node);
      leaps += goal == node ? 0 : 1;
      ASSERT_TRUE(dominators.Dominates(goal, node)) << ToString(graph);
      const std::vector<bool> passed = WalkedBackOver(dominators, node, goal);
      for (Node stop : stops) ASSERT_FALSE(passed[stop]) << seed << " " << ToString(graph);
    }
  }
  EXPECT_GT(leaps, testing::Scaled(3000));
}

TEST(ShortcutsTest, LeapsOutOfTheLoopsThatHaveNoStop) {
  constexpr uint32_t kDepth = 100;
  const DominatorTree dominators(NestedLoops(kDepth, false));
  const Node latch_of_tenth = 2 * kDepth - 1 - 10;
  EXPECT_EQ(ReadyShortcuts(dominators, {latch_of_tenth}).Leap(kDepth), 10);
  EXPECT_EQ(ReadyShortcuts(dominators, {3}).Leap(2 * kDepth), 4);
}

}  // namespace
}  // namespace cfgkit::internal
