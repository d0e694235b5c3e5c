// The file tests in testdata/cases/uniformity cover each target's table, and the explanations.

#include "cfg/analysis/uniformity.h"

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "cfg/testing/lock_step.h"
#include "cfg/testing/random_program.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using Kind = DivergenceCause::Kind;

IrView ViewOfF(const Module& module) { return {module, *module.body(module.FindGlobal("f"))}; }

InstId Named(const IrView& ir, std::string_view name) {
  for (InstId inst : IdRange<InstId>(ir.body().inst_count())) {
    if (ir.body().name(inst) == name) return inst;
  }
  ADD_FAILURE() << "nothing is named " << name;
  return InstId(0);
}

constexpr char kCountToLane[] = R"(
  declare i32 @lane()
  define ptx_kernel void @f(i32 %step) {
  entry:
    %lane = call i32 @lane()
    br label %loop
  loop:
    %i = phi i32 [ 0, %entry ], [ %next, %loop ]
    %next = add i32 %i, %step
    %more = icmp ult i32 %next, %lane
    br i1 %more, label %loop, label %after
  after:
    %last = add i32 %next, 0
    ret void
  })";

TEST(UniformityTest, ACounterIsUniformOnlyInsideALoopThatLanesLeaveApart) {
  const Module module = ParseAssembly(kCountToLane).value();
  const IrView ir = ViewOfF(module);
  const Uniformity uniformity(ir);
  const BlockId loop = ir.body().blocks()[1];
  EXPECT_TRUE(uniformity.IsUniformAt(Named(ir, "next"), loop));
  EXPECT_FALSE(uniformity.IsUniformAt(Named(ir, "next"), ir.body().blocks()[2]));
  EXPECT_FALSE(uniformity.IsUniformBranch(loop));
  const DivergenceCause cause = uniformity.cause(Named(ir, "last"));
  EXPECT_EQ(cause.kind, Kind::kCycleExit);
  EXPECT_EQ(cause.operand, ValueId(Named(ir, "next")));
  EXPECT_EQ(cause.branch, loop);
}

TEST(UniformityTest, TheEmbedderOverridesTheTable) {
  const Module module = ParseAssembly(kCountToLane).value();
  const IrView ir = ViewOfF(module);
  const auto with = [&](ValueId chosen, LaneBehavior behavior) {
    return Uniformity(ir, {.classify = [&](const IrView& /*ir*/, ValueId value) {
                        return value == chosen ? std::optional(behavior) : std::nullopt;
                      }});
  };
  EXPECT_TRUE(with(Named(ir, "lane"), LaneBehavior::kUniform).IsUniform(Named(ir, "last")));
  EXPECT_FALSE(with(ValueId::Argument(0), LaneBehavior::kDivergent).IsUniform(Named(ir, "i")));
}

TEST(UniformityTest, WhatIsAddedLaterIsDivergent) {
  const Module module = ParseAssembly(kCountToLane).value();
  const IrView ir = ViewOfF(module);
  const Uniformity uniformity(ir);
  const BlockId new_block(ir.body().block_count());
  EXPECT_FALSE(uniformity.IsUniform(InstId(ir.body().inst_count())));
  EXPECT_FALSE(uniformity.IsUniformBranch(new_block));
  EXPECT_FALSE(uniformity.IsUniformAt(Named(ir, "next"), new_block));
}

TEST(UniformityTest, NothingUniformDiffersBetweenLanesWhicheverEntryIsAHeader) {
  constexpr uint32_t kKernelCount = 1500;
  uint64_t comparisons = 0;
  for (uint32_t seed = 0; seed < kKernelCount; ++seed) {
    const std::string text = testing::RandomProgram(seed, 14, {.metadata = false, .kernel = true});
    const Module module = ParseAssembly(text).value();
    for (uint32_t header_seed = 0; header_seed < 3; ++header_seed) {
      const testing::LockStepRun run = testing::RunInLockStep(
          module, "f", std::array<uint64_t, 2>{header_seed, seed}, {.header_seed = header_seed});
      ASSERT_EQ(run.false_uniformity, "") << "seeds " << seed << ", " << header_seed << "\n"
                                          << text;
      comparisons += run.comparisons;
    }
  }
  // An analysis that called nothing uniform would be sound too.
  EXPECT_GT(comparisons, 100 * kKernelCount);
}

TEST(UniformityTest, EveryChainOfCausesEndsAtASource) {
  for (uint32_t seed = 0; seed < 300; ++seed) {
    const Module module = ParseAssembly(testing::RandomProgram(seed, 20, {.kernel = true})).value();
    const IrView ir = ViewOfF(module);
    const Uniformity uniformity(ir);
    for (InstId inst : IdRange<InstId>(ir.body().inst_count())) {
      if (uniformity.IsUniform(inst)) continue;
      DivergenceCause cause = uniformity.cause(inst);
      for (uint32_t steps = 0; steps < ir.body().inst_count() && cause.kind != Kind::kSource;
           ++steps) {
        cause = uniformity.cause(cause.branch ? ir.body().terminator(cause.branch) : cause.operand);
      }
      ASSERT_EQ(cause.kind, Kind::kSource) << "seed " << seed;
    }
  }
}

// Each branch's paths meet only at the end, which takes quadratic time to find out for all of them.
TEST(UniformityTest, HandlesALongChainOfEarlyExits) {
  constexpr int kLength = 50'000;
  std::string text = "define void @f(i1 %c) {\n";
  std::string inputs;
  for (int block = 0; block < kLength; ++block) {
    absl::StrAppend(&text, "b", block, ": br i1 %c, label %end, label %b", block + 1, "\n");
    absl::StrAppend(&inputs, "[ 0, %b", block, " ], ");
  }
  absl::StrAppend(&text, "b", kLength, ": br label %end\n", "end: %which = phi i32 ", inputs,
                  "[ 1, %b", kLength, " ]\n ret void }");
  const Module module = ParseAssembly(text).value();
  EXPECT_EQ(Uniformity(ViewOfF(module)).cause(Named(ViewOfF(module), "which")).kind, Kind::kJoin);
}

}  // namespace
}  // namespace cfgkit
