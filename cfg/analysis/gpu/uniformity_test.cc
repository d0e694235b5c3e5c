// The file tests in testdata/cases/uniformity cover each target's table, and the explanations.

#include "cfg/analysis/uniformity.h"

#include <array>
#include <cstdint>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/assembly/parser.h"
#include "cfg/graph/dominators.h"
#include "cfg/testing/lock_step.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/random_shader.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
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

TEST(UniformityTest, ABallotUnderTheTokenOfALoopThatLanesLeftApartIsDivergent) {
  uint64_t comparisons = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(40); ++seed) {
    const std::string text = testing::RandomShader(seed, /*has_tokens=*/true);
    const testing::LockStepRun run =
        testing::RunInLockStep(ParseAssembly(text).value(), "f", {}, testing::ShaderOptions(seed));
    ASSERT_EQ(run.false_uniformity, "") << text;
    comparisons += run.comparisons;
  }
  EXPECT_GT(comparisons, 1000);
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

// A kernel in which few branches diverge, and every effect of one shows: each block has a phi that
// tells its edges apart, and uses a value of each dominator that changes from visit to visit.
std::string RevealingKernel(const Graph& graph, uint32_t seed) {
  const DominatorTree dominators(graph);
  std::minstd_rand random(seed + 1);
  std::string text = R"(
    declare i32 @observe()
    declare i32 @vote() convergent nodivergencesource
    define void @f(i32 %a, i32 %b) {
    entry: br label %b0
  )";
  for (Node node = 0; node < graph.size(); ++node) {
    std::vector<std::string> inputs;
    if (node == 0) inputs.emplace_back("[ -1, %entry ]");
    for (Node from : dominators.predecessors().successors(node)) {
      inputs.push_back(absl::StrCat("[ ", from, ", %b", from, " ]"));
    }
    absl::StrAppend(&text, "b", node, ":\n");
    if (!inputs.empty()) absl::StrAppend(&text, "phi i32 ", absl::StrJoin(inputs, ", "), "\n");
    absl::StrAppend(&text, "%visit", node, " = call i32 @vote()\n");
    for (Node above = dominators.parent(node); above != kNoNode; above = dominators.parent(above)) {
      absl::StrAppend(&text, "freeze i32 %visit", above, "\n");
    }
    const std::span<const Node> ways = graph.successors(node);
    if (ways.empty()) {
      text += "ret void\n";
      continue;
    }
    absl::StrAppend(&text, "%dice", node, " = call i32 ", random() % 5 == 0 ? "@observe" : "@vote",
                    "()\n");
    absl::StrAppend(&text, "%way", node, " = urem i32 %dice", node, ", ", ways.size(), "\n");
    absl::StrAppend(&text, "switch i32 %way", node, ", label %b", ways[0], " [");
    for (size_t way = 1; way < ways.size(); ++way) {
      absl::StrAppend(&text, " i32 ", way, ", label %b", ways[way]);
    }
    text += " ]\n";
  }
  return text + "}";
}

TEST(UniformityTest, NothingUniformDiffersBetweenLanesWhicheverEntryIsAHeader) {
  const uint32_t kernel_count = testing::Scaled(1000);
  uint64_t comparisons = 0;
  for (uint32_t seed = 0; seed < kernel_count; ++seed) {
    const std::string text = RevealingKernel(RandomGraph(seed, 12), seed);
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
  EXPECT_GT(comparisons, 100 * kernel_count);
}

TEST(UniformityTest, EveryChainOfCausesEndsAtASource) {
  for (uint32_t seed = 0; seed < testing::Scaled(300); ++seed) {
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
