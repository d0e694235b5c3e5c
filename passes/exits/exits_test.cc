// What the two passes promise, on random programs. The file tests in testdata/cases/exits show the
// code that they make.

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/post_dominators.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

const uint32_t kSeedCount = Scaled(300);
constexpr uint32_t kMostBlocks = 20;

std::vector<BlockId> BlocksEndingIn(const Body& body, Opcode opcode) {
  std::vector<BlockId> blocks(body.blocks().begin(), body.blocks().end());
  std::erase_if(blocks,
                [&](BlockId block) { return body.opcode(body.terminator(block)) != opcode; });
  return blocks;
}

// The returns and unreachables for which a search from some divergent branch does, or does not, end
// there.
std::vector<BlockId> ExitsOf(const Module& module, bool reached_divergently) {
  const Body& body = *module.body(module.FindGlobal("f"));
  const Uniformity uniformity(IrView(module, body));
  const Graph graph = FlowGraph(body);
  std::vector<BlockId> exits;
  for (Opcode opcode : {Opcode::kRet, Opcode::kUnreachable}) {
    for (BlockId exit : BlocksEndingIn(body, opcode)) {
      const bool divergent = std::ranges::any_of(body.blocks(), [&](BlockId branch) {
        return !uniformity.IsUniformBranch(branch) &&
               ReachableAvoiding(graph, branch.index())[exit.index()];
      });
      if (divergent == reached_divergently) exits.push_back(exit);
    }
  }
  return exits;
}

std::string Program(uint32_t seed) {
  return EndingProgram(
      seed, kMostBlocks,
      {.invokes = seed % 5 == 0, .indirect_branches = seed % 7 == 0, .kernel = seed % 2 == 0});
}

TEST(MergeReturnTest, LeavesOneReturnAndOneUnreachable) {
  for (uint32_t seed = 0; seed < kSeedCount; ++seed) {
    const absl::StatusOr<PassRun> run = RunPasses(Program(seed), "mergereturn");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    ASSERT_LE(BlocksEndingIn(run->body(), Opcode::kRet).size(), 1) << run->text;
    ASSERT_LE(BlocksEndingIn(run->body(), Opcode::kUnreachable).size(), 1) << run->text;
    ASSERT_FALSE(RunPasses(run->text, "mergereturn").value().changed()) << run->text;
  }
}

TEST(UnifyDivergentExitsTest, LeavesOneDivergentExitAndNoEndlessLoop) {
  for (uint32_t seed = 0; seed < kSeedCount; ++seed) {
    const absl::StatusOr<PassRun> run = RunPasses(Program(seed), "unify-divergent-exits");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    SCOPED_TRACE(run->text);
    const Body& body = run->body();
    ASSERT_LE(ExitsOf(run->after, /*reached_divergently=*/true).size(), 1);
    for (BlockId uniform_exit : ExitsOf(run->before, /*reached_divergently=*/false)) {
      ASSERT_TRUE(body.out_edges(uniform_exit).empty());
    }
    const PostDominatorTree tree(FlowGraph(body));
    for (Node exit : tree.exits()) ASSERT_TRUE(body.out_edges(BlockId(exit)).empty());
    ASSERT_FALSE(RunPasses(run->text, "unify-divergent-exits").value().changed());
  }
}

}  // namespace
}  // namespace cfgkit::testing
