#include <string>

#include "absl/strings/substitute.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

TEST(SimplifyCfgTest, ReachesAFixedPoint) {
  const auto check = [](const PassRun& run) { return !run.results.back().changed; };
  EXPECT_GT(CheckRandomPrograms("simplifycfg,simplifycfg", "blocks removed", check), 20);
}

TEST(SimplifyCfgTest, CollapsesALongCascadeOfDeadLoops) {
  constexpr int kLoops = 500;  // More than there are sweeps.
  std::string text = "define i1 @f(i1 %more) {\nbr label %j0\nj0: %c0 = xor i1 true, true\n";
  for (int i = 0; i < kLoops; ++i) {
    absl::SubstituteAndAppend(&text, R"(
      br i1 %c$0, label %loop$0, label %j$1
      loop$0: br i1 %more, label %loop$0, label %j$1
      j$1: %c$1 = phi i1 [false, %j$0], [true, %loop$0]
    )",
                              i, i + 1);
  }
  const auto run = RunPasses(text + "ret i1 %c" + std::to_string(kLoops) + "\n}", "simplifycfg");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_EQ(run->body().blocks().size(), 1);
}

TEST(SimplifyCfgTest, CollapsesALongCascadeOfConstantBranches) {
  constexpr int kDiamonds = 5000;
  std::string text = "define i1 @f() {\n%c0 = xor i1 true, false\n";
  for (int i = 0; i < kDiamonds; ++i) {
    absl::SubstituteAndAppend(&text, R"(
      br i1 %c$0, label %t$0, label %f$0
      t$0: br label %j$0
      f$0: br label %j$0
      j$0: %c$1 = phi i1 [false, %t$0], [true, %f$0]
    )",
                              i, i + 1);
  }
  const auto run = RunPasses(text + "ret i1 %c" + std::to_string(kDiamonds) + "\n}", "simplifycfg");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_EQ(run->body().blocks().size(), 1);
}

}  // namespace
}  // namespace cfgkit::testing
