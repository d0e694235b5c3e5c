// Runs seeded programs before and after structurizing, and holds each pass to its promise.

#include "passes/structurize/structurize.h"

#include <algorithm>
#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ir_view.h"
#include "cfg/testing/random_program.h"
#include "gtest/gtest.h"
#include "passes/structurize/function_tree.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

using Promise = std::function<void(const IrView& after)>;

// The pipeline keeps what each program does, keeps its promise, and finds nothing to do a second
// time.
void CheckSeeds(const std::string& pipeline, uint32_t count, const Promise& promise) {
  uint32_t changed = 0;
  for (uint32_t seed = 0; seed < count && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat(pipeline, ", seed ", seed));
    const ProgramOptions options = {.invokes = seed % 3 == 0, .indirect_branches = seed % 4 == 0};
    const absl::StatusOr<PassRun> run = RunPasses(
        RandomProgram(seed, seed % 10 == 1 ? 60 : 16, options), pipeline + "," + pipeline);
    ASSERT_TRUE(KeepsBehaviour(run));
    EXPECT_FALSE(run->results[1].changed) << run->text;
    EXPECT_FALSE(run->results[0].counters.contains("functions skipped")) << run->text;
    SCOPED_TRACE(run->text);
    promise(IrView(run->after, run->body()));
    changed += run->changed() ? 1 : 0;
  }
  EXPECT_GT(changed, count / 10) << pipeline;
}

size_t CountReachable(const Body& body, Opcode terminator) {
  const CycleNest cycles(FlowGraph(body));
  return std::ranges::count_if(cycles.order(), [&](Node node) {
    return body.opcode(body.terminator(BlockId(node))) == terminator;
  });
}

void ExpectFit(const IrView& ir, const Capabilities& target) {
  EXPECT_FALSE(FunctionTree(ir, target).tree().HasSelectors());
  if (target.early_return) return;
  EXPECT_LE(
      CountReachable(ir.body(), Opcode::kRet) + CountReachable(ir.body(), Opcode::kUnreachable), 1);
  EXPECT_LE(CountReachable(ir.body(), Opcode::kResume), 1);
}

void CheckTargets(std::string_view options, uint32_t count) {
  for (const NamedTarget& target : kTargets) {
    CheckSeeds(absl::StrCat("structurizecfg<", std::string(target.name), std::string(options), ">"),
               count, [&](const IrView& ir) { ExpectFit(ir, target.capabilities); });
  }
}

TEST(StructurizeTest, FitsEachTarget) { CheckTargets("", 200); }

TEST(StructurizeTest, FitsEachTargetWithClones) { CheckTargets(";clone-budget=60", 100); }

TEST(StructurizeTest, DISABLED_UniqueBlocksServeOneConstructEach) {
  for (const NamedTarget& target : kTargets) {
    const auto promise = [&](const IrView& ir) {
      const auto constructs = FunctionTree(ir, target.capabilities).Constructs();
      ASSERT_TRUE(constructs.ok());
      std::set<BlockId> headers;
      std::set<BlockId> ends;
      for (const Construct& construct : *constructs) {
        EXPECT_TRUE(headers.insert(construct.header).second);
        EXPECT_TRUE(!construct.merge || ends.insert(construct.merge).second);
        EXPECT_TRUE(!construct.continue_target || ends.insert(construct.continue_target).second);
      }
    };
    CheckSeeds(absl::StrCat("structurizecfg<unique-blocks;", std::string(target.name), ">"), 100,
               promise);
  }
}

TEST(StructurizeTest, FixIrreducibleLeavesOneEntryToEachCycle) {
  CheckSeeds("fix-irreducible", 100,
             [](const IrView& ir) { EXPECT_TRUE(CycleNest(FlowGraph(ir.body())).IsReducible()); });
}

TEST(StructurizeTest, UnifyLoopExitsLeavesOneExitToEachLoop) {
  CheckSeeds("unify-loop-exits", 200, [](const IrView& ir) {
    const Graph graph = FlowGraph(ir.body());
    const CycleNest cycles(graph);
    for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
      std::set<Node> exits;
      for (Node node : cycles.nodes(cycle)) {
        for (Node to : graph.successors(node)) {
          if (!cycles.Contains(cycle, to)) exits.insert(to);
        }
      }
      EXPECT_LE(exits.size(), 1);
    }
  });
}

TEST(StructurizeTest, LowerSwitchLeavesNoSwitch) {
  CheckSeeds("lower-switch", 200,
             [](const IrView& ir) { EXPECT_EQ(CountReachable(ir.body(), Opcode::kSwitch), 0); });
}

}  // namespace
}  // namespace cfgkit::testing
