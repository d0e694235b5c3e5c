#include "cfg/graph/control_divergence.h"

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::Contains;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;
using Effect = ControlDivergence::Effect;

std::vector<Effect> EffectsOf(const Graph& graph, Node branch) {
  ControlDivergence divergence;
  divergence.Reset(graph);
  const std::span<const Effect> effects = divergence.AddDivergentBranch(branch);
  return {effects.begin(), effects.end()};
}

TEST(ControlDivergenceTest, AUniformBranchOnOneSideMakesNoJoin) {
  EXPECT_THAT(EffectsOf({{1, 5}, {2, 3}, {4}, {4}, {5}, {6, 7}, {7}, {}}, 0),
              UnorderedElementsAre(Effect{Effect::kJoin, 5}));
}

TEST(ControlDivergenceTest, ThreadsThatMeetInALoopLeaveItTogether) {
  EXPECT_THAT(EffectsOf({{1}, {2, 3}, {3}, {1, 4}, {}}, 1),
              UnorderedElementsAre(Effect{Effect::kJoin, 3}));
}

TEST(ControlDivergenceTest, AUniformExitOnADivergedPathIsDivergent) {
  EXPECT_THAT(
      EffectsOf({{1}, {2, 3}, {1, 4}, {1}, {}}, 1),
      UnorderedElementsAre(Effect{Effect::kLatchJoin, 1}, Effect{Effect::kDivergentExit, 1}));
}

TEST(ControlDivergenceTest, AUniformAndADivergentExitJoin) {
  EXPECT_THAT(EffectsOf({{1}, {2, 3}, {1, 3}, {}}, 2),
              UnorderedElementsAre(Effect{Effect::kJoin, 3}, Effect{Effect::kDivergentExit, 1}));
}

TEST(ControlDivergenceTest, OnlyDivergedPathsMakeAnIrreducibleCycleDivergent) {
  EXPECT_THAT(EffectsOf({{1, 2}, {2}, {1, 3}, {}}, 0),
              Contains(Effect{Effect::kDivergentEntry, 1}));
  EXPECT_THAT(EffectsOf({{1, 4}, {2, 3}, {3}, {2, 4}, {}}, 0),
              UnorderedElementsAre(Effect{Effect::kJoin, 4}));
  // From 2, one path to 4 passes the entry 3.
  EXPECT_THAT(EffectsOf({{1, 3}, {2}, {3, 4}, {4}, {1, 5}, {}}, 2),
              Contains(Effect{Effect::kDivergentEntry, 1}));
}

TEST(ControlDivergenceTest, TheAnswerDoesNotDependOnWhichEntryIsTheHeader) {
  for (const Node header : {1, 2}) {
    const Node other = 3 - header;
    // 2 dominates the join 5.
    EXPECT_THAT(EffectsOf({{header, other}, {2}, {3, 4}, {4, 5}, {5}, {1, 6}, {}}, 3),
                UnorderedElementsAre(Effect{Effect::kJoin, 5}));
    // If 1 is the header, 3 only leaves an inner loop. If 2 is, its paths meet there.
    EXPECT_THAT(EffectsOf({{header, other}, {2, 4}, {3}, {2, 1}, {}}, 3),
                Contains(Effect{Effect::kDivergentEntry, header}));
  }
}

TEST(ControlDivergenceTest, AnUnreachableBranchHasNoEffect) {
  EXPECT_THAT(EffectsOf({{2}, {2, 3}, {3}, {}}, 1), IsEmpty());
}

TEST(ControlDivergenceTest, ReportsEveryExitOfANestTooDeepToWalk) {
  constexpr uint32_t kDepth = 200'000;
  const Graph graph = NestedLoops(kDepth, false);
  ControlDivergence divergence;
  divergence.Reset(graph);
  for (Node latch = kDepth; latch < 2 * kDepth; ++latch) divergence.AddDivergentBranch(latch);
  for (Node header = 0; header < kDepth; ++header) {
    ASSERT_TRUE(divergence.WasReported({Effect::kDivergentExit, header}));
  }
}

}  // namespace
}  // namespace cfgkit
