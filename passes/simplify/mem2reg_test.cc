#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

TEST(Mem2RegTest, LeavesNothingToPromote) {
  const auto check = [](const PassRun& run) { return !run.results.back().changed; };
  EXPECT_GT(CheckRandomPrograms("mem2reg,mem2reg", "allocas promoted", check), kRandomPrograms);
}

}  // namespace
}  // namespace cfgkit::testing
