// Runs seeded programs before and after the two threading passes. What each does to particular
// code is shown in testdata/cases.

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>

#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/testing/random_conditions.h"
#include "cfg/testing/random_machine.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

constexpr uint32_t kSeeds = 96;

MachineOptions OptionsFor(uint32_t seed, bool in_memory) {
  return {.states = 2 + seed % 6, .machines = 1 + seed / 6 % 2, .in_memory = in_memory};
}

size_t CountOpcode(const Body& body, Opcode opcode) {
  size_t count = 0;
  for (BlockId block : body.blocks()) {
    count += std::ranges::count(body.insts(block), opcode,
                                [&](InstId inst) { return body.opcode(inst); });
  }
  return count;
}

bool IsReducible(const Body& body) { return CycleNest(FlowGraph(body)).IsReducible(); }

bool KeepsReducible(const PassRun& run, std::string_view function) {
  return !IsReducible(*run.before.body(run.before.FindGlobal(function))) ||
         IsReducible(run.body(function));
}

// Returns for how many seeds some branch was decided.
uint32_t CheckMachines(std::string_view pipeline, bool in_memory) {
  uint32_t threaded = 0;
  for (uint32_t seed = 0; seed < kSeeds; ++seed) {
    const auto run = RunPasses(RandomMachine(seed, OptionsFor(seed, in_memory)), pipeline);
    const ::testing::AssertionResult kept = KeepsBehaviour(run);
    EXPECT_TRUE(kept) << "seed " << seed;
    if (!kept) break;
    threaded += run->Count("branches decided") != 0 ? 1 : 0;
  }
  return threaded;
}

TEST(DfaJumpThreadingTest, ThreadsMachinesInRegisters) {
  EXPECT_GT(CheckMachines("mem2reg,dfa-jump-threading", false), kSeeds * 9 / 10);
}

TEST(DfaJumpThreadingTest, ThreadsMachinesInMemory) {
  EXPECT_GT(CheckMachines("mem2reg,dfa-jump-threading<threshold=99>", true), kSeeds * 8 / 10);
}

TEST(DfaJumpThreadingTest, ThreadsMachinesInAllocas) {
  EXPECT_GT(CheckMachines("dfa-jump-threading", false), kSeeds * 7 / 10);
}

TEST(DfaJumpThreadingTest, ThreadsPartsWithinASmallBudget) {
  EXPECT_GT(CheckMachines("mem2reg,dfa-jump-threading<threshold=99;max-growth=15>", true),
            kSeeds / 2);
}

TEST(DfaJumpThreadingTest, GuessesStatesThatCallbacksMayChange) {
  uint32_t guessed = 0;
  for (uint32_t seed = 0; seed < Scaled(kSeeds / 4); ++seed) {
    const MachineOptions options = {.states = 4 + seed % 6, .in_memory = true, .calls_back = true};
    const auto run =
        RunPasses(RandomMachine(seed, options), "mem2reg,dfa-jump-threading<threshold=64>");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    guessed += run->Count("machines threaded on a guess") != 0 ? 1 : 0;
  }
  EXPECT_GT(guessed, Scaled(kSeeds / 4) / 3);
}

// A high threshold makes the copies that untangle loops worth while, and a low one cuts instead.
TEST(DfaJumpThreadingTest, MakesNoIrreducibleLoopForWebAssemblyUnlessAsked) {
  uint32_t irreducible_when_asked = 0;
  uint32_t threaded_anyway = 0;
  for (uint32_t seed = 0; seed < Scaled(kSeeds / 2); ++seed) {
    MachineOptions options = OptionsFor(seed, seed % 5 == 0);
    options.calls_back = seed % 10 == 0;
    const std::string text = "target triple = \"wasm32\"\n" + RandomMachine(seed, options);
    const auto run = RunPasses(text, seed % 4 == 0 ? "mem2reg,dfa-jump-threading<threshold=200>"
                                                   : "mem2reg,dfa-jump-threading");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    ASSERT_TRUE(KeepsReducible(*run, "run")) << "seed " << seed;
    const auto asked = RunPasses(text, "mem2reg,dfa-jump-threading<irreducible>");
    ASSERT_TRUE(asked.ok()) << asked.status();
    if (KeepsReducible(*asked, "run")) continue;
    ++irreducible_when_asked;
    threaded_anyway += run->Count("branches decided") != 0 ? 1 : 0;
  }
  EXPECT_GT(irreducible_when_asked, 0);
  EXPECT_GT(threaded_anyway, irreducible_when_asked / 2);
}

TEST(DfaJumpThreadingTest, ThreadsAThousandStatesWithLinearGrowth) {
  constexpr uint32_t kStates = 1000;
  const auto run = RunPasses(RandomMachine(1, {.states = kStates}), "mem2reg,dfa-jump-threading");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_GT(run->Count("branches decided"), kStates * 3 / 4);
  EXPECT_LT(run->Count("blocks copied"), kStates * 12);
}

TEST(DfaJumpThreadingTest, GivesUpOnTheProductOfLargeMachines) {
  const auto run =
      RunPasses(RandomMachine(1, {.states = 300, .machines = 2}), "mem2reg,dfa-jump-threading");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_LT(run->Count("blocks copied"), 300 * 300 / 4);
}

TEST(JumpThreadingTest, KeepsMachinesAndTheirLoops) {
  for (uint32_t seed = 0; seed < kSeeds; ++seed) {
    const auto run = RunPasses(RandomMachine(seed, OptionsFor(seed, seed % 2 == 0)),
                               "mem2reg,jump-threading<threshold=30>");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    ASSERT_TRUE(KeepsReducible(*run, "run")) << "seed " << seed;
  }
}

TEST(JumpThreadingTest, DecidesOnlyWhatEarlierBranchesProve) {
  int64_t decided = 0;
  for (uint32_t seed = 0; seed < Scaled(3 * kSeeds); ++seed) {
    const auto run = RunPasses(RandomConditions(seed), "jump-threading<threshold=30>");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    decided += run->Count("branches decided");
  }
  EXPECT_GT(decided, Scaled(3 * kSeeds));
}

TEST(JumpThreadingTest, KeepsProgramsAndTheirLoops) {
  const auto check = [](const PassRun& run) { return KeepsReducible(run, "f"); };
  EXPECT_GT(CheckRandomPrograms("mem2reg,jump-threading<threshold=200>", "branches decided", check),
            0);
}

TEST(DfaJumpThreadingTest, KeepsPrograms) {
  const auto check = [](const PassRun& run) {
    return CountOpcode(run.body(), Opcode::kAlloca) != 0;
  };
  EXPECT_GT(CheckRandomPrograms("dfa-jump-threading<threshold=99>", "blocks copied", check), 0);
}

}  // namespace
}  // namespace cfgkit::testing
