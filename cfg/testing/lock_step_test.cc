#include "cfg/testing/lock_step.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "bitcode/assembly/parser.h"
#include "cfg/graph/structure/tree.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

// Runs 16 lanes. `%lane` and `%odd` differ between them.
LockStepRun RunLanes(const std::string& blocks, const UniformityOptions& uniformity = {},
                     const Tree* tree = nullptr) {
  const Module module = ParseAssembly(R"(
    declare i32 @observe()
    declare void @barrier() convergent
    declare token @llvm.experimental.convergence.anchor()
    declare token @llvm.experimental.convergence.loop()
    define void @wait() {
      call void @barrier()
      ret void
    }
    define ptx_kernel void @f() {
    entry:
      %lane = call i32 @observe()
      %odd = trunc i32 %lane to i1
    )" + blocks + "}")
                            .value();
  return RunInLockStep(module, "f", {}, {.lanes = 16, .uniformity = uniformity, .tree = tree});
}

constexpr uint64_t kAllLanes = 0xFFFF;

std::vector<uint64_t> BarriersOf(const Outcome& lane) {
  std::vector<uint64_t> sets;
  for (const ExternalCall& call : lane.calls) {
    if (call.callee == "barrier") sets.push_back(call.arguments.back().bits);
  }
  return sets;
}

constexpr char kJoin[] = R"(
      br i1 %odd, label %side, label %join
    side:
      br label %join
    join:
      %which = phi i32 [ 0, %entry ], [ 1, %side ]
      call void @wait()
      ret void
)";

TEST(LockStepTest, LanesMeetAtAJoinAndStayTogetherInACallee) {
  for (const Outcome& lane : RunLanes(kJoin).lanes) {
    EXPECT_THAT(BarriersOf(lane), ElementsAre(kAllLanes));
  }
}

TEST(LockStepTest, LanesMeetInEachIterationAndAfterTheLoop) {
  const LockStepRun run = RunLanes(R"(
      br label %loop
    loop:
      %again = phi i1 [ %odd, %entry ], [ false, %loop ]
      call void @barrier()
      br i1 %again, label %loop, label %after
    after:
      call void @barrier()
      ret void
  )");
  uint64_t odd_lanes = 0;
  for (size_t lane = 0; lane < run.lanes.size(); ++lane) {
    if (BarriersOf(run.lanes[lane]).size() == 3) odd_lanes |= uint64_t{1} << lane;
  }
  ASSERT_TRUE(odd_lanes != 0 && odd_lanes != kAllLanes);
  for (size_t lane = 0; lane < run.lanes.size(); ++lane) {
    EXPECT_EQ(BarriersOf(run.lanes[lane]),
              ((odd_lanes >> lane & 1) != 0 ? std::vector{kAllLanes, odd_lanes, kAllLanes}
                                            : std::vector{kAllLanes, kAllLanes}));
  }
}

// Odd lanes leave in the second iteration, and the others in the first.
constexpr char kWaitBeforeBreak[] = R"(
      %outer = call token @llvm.experimental.convergence.anchor()
      br label %loop
    loop:
      %again = phi i1 [ %odd, %entry ], [ false, %loop ]
      %inner = call token @llvm.experimental.convergence.loop() [ "convergencectrl"(token %outer) ]
      br i1 %again, label %loop, label %leave
    leave:
      call void @wait() convergent [ "convergencectrl"(token %inner) ]
      br label %after
    after:
      call void @barrier() [ "convergencectrl"(token %outer) ]
      ret void
)";

TEST(LockStepTest, ALoopsTokenKeepsItsIterationsApartOnTheWayOut) {
  std::set<uint64_t> sets;
  for (const Outcome& lane : RunLanes(kWaitBeforeBreak).lanes) {
    ASSERT_THAT(BarriersOf(lane), ElementsAre(::testing::Ne(kAllLanes), kAllLanes));
    sets.insert(BarriersOf(lane).front());
  }
  ASSERT_EQ(sets.size(), 2);
  EXPECT_EQ(*sets.begin() ^ *sets.rbegin(), kAllLanes);
}

TEST(LockStepTest, NoticesATreeThatDisagreesWithTheTokens) {
  // Only the order of the blocks, and the end of the loop, matter here.
  const auto difference_if_loop_ends_with = [](Node last) {
    Tree tree;
    for (Node block = 0; block < 4; ++block) {
      if (block == 1) tree.Open({.op = TreeOp::kLoop, .block = block});
      tree.Add({.op = TreeOp::kBlock, .block = block});
      if (block == last) tree.Close();
    }
    return Difference(RunLanes(kWaitBeforeBreak), RunLanes(kWaitBeforeBreak, {}, &tree));
  };
  EXPECT_THAT(difference_if_loop_ends_with(1), HasSubstr("@barrier"));
  EXPECT_EQ(difference_if_loop_ends_with(2), "");
  EXPECT_THAT(difference_if_loop_ends_with(3), HasSubstr("@barrier"));
}

TEST(LockStepTest, NoticesAClonedBarrier) {
  const LockStepRun cloned = RunLanes(R"(
      br i1 %odd, label %left, label %right
    left:
      call void @barrier()
      ret void
    right:
      call void @barrier()
      ret void
  )");
  EXPECT_THAT(Difference(RunLanes(kJoin), cloned), HasSubstr("@barrier"));
  EXPECT_EQ(Difference(RunLanes(kJoin), RunLanes(kJoin)), "");
}

TEST(LockStepTest, NoticesFalseUniformity) {
  const auto claiming_uniform = [](Opcode opcode) -> UniformityOptions {
    return {.classify = [opcode](const IrView& ir, ValueId value) {
      const bool matches = value.is_inst() && ir.body().opcode(value.inst()) == opcode;
      return matches ? std::optional(LaneBehavior::kUniform) : std::nullopt;
    }};
  };
  EXPECT_EQ(RunLanes(kJoin).false_uniformity, "");
  EXPECT_EQ(RunLanes(kJoin, claiming_uniform(Opcode::kPhi)).false_uniformity, "%which in %join");
  EXPECT_EQ(RunLanes(kJoin, claiming_uniform(Opcode::kBr)).false_uniformity,
            "the branch in %entry");
}

}  // namespace
}  // namespace cfgkit::testing
