#include "passes/testing/pass_tester.h"

#include <memory>

#include "cfg/testing/random_program.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit::testing {
namespace {

using ::testing::HasSubstr;

// Swaps the ways of the first conditional branch that has two different ones.
class SwapBranch : public FunctionPass {
 public:
  explicit SwapBranch(bool admits_it) : admits_it_(admits_it) {}

  absl::StatusOr<bool> Run(const Module& /*module*/, Body& body, PassReport& /*report*/) override {
    for (BlockId block : body.blocks()) {
      const std::span<const EdgeId> edges = body.out_edges(block);
      if (edges.size() != 2 || body.successor(block, 0) == body.successor(block, 1)) continue;
      const EdgeId swapped[] = {edges[1], edges[0]};
      body.SetOutEdges(block, swapped);
      return admits_it_;
    }
    return false;
  }

 private:
  bool admits_it_;
};

Pipeline Swapping(bool admits_it) {
  Pipeline pipeline;
  pipeline.Add("swap", [=]() -> std::unique_ptr<FunctionPass> {
    return std::make_unique<SwapBranch>(admits_it);
  });
  return pipeline;
}

const Graph kDiamond = {{1, 2}, {3}, {3}, {}};

TEST(PassTesterTest, AcceptsAnUnchangedProgram) {
  EXPECT_TRUE(KeepsBehaviour(RunPasses(RandomProgram(kDiamond, 1), Pipeline())));
}

TEST(PassTesterTest, CatchesAWrongBranchInNearlyEveryProgram) {
  int caught = 0;
  for (uint32_t seed = 0; seed < 100; ++seed) {
    const absl::StatusOr<PassRun> run = RunPasses(RandomProgram(kDiamond, seed), Swapping(true));
    ASSERT_TRUE(run.ok()) << run.status();
    caught += KeepsBehaviour(run) ? 0 : 1;
  }
  EXPECT_GE(caught, 90);
}

TEST(PassTesterTest, RefusesAProgramThatOnlyTrapsOrSpins) {
  for (const char* text : {"define void @f() { unreachable }",
                           "define void @f() { br label %again  again: br label %again }"}) {
    EXPECT_THAT(KeepsBehaviour(RunPasses(text, Pipeline())).message(), HasSubstr("traps or spins"));
  }
}

TEST(PassTesterTest, CatchesAChangeThatIsNotReported) {
  EXPECT_THAT(RunPasses(RandomProgram(kDiamond, 1), Swapping(false)).status().ToString(),
              HasSubstr("reported no change"));
}

}  // namespace
}  // namespace cfgkit::testing
