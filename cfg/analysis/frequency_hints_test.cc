#include "cfg/analysis/frequency_hints.h"

#include "bitcode/assembly/parser.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

TEST(FrequencyHintsTest, FindsWeightsAndColdBlocks) {
  const auto module = ParseAssembly(R"(
    declare void @plain()
    declare void @rare() cold
    define void @f(i1 %c) personality ptr @plain {
    entry: br i1 %c, label %a, label %b, !prof !0
    a:     invoke void @plain() to label %b unwind label %pad
    b:     call void @rare()
           br i1 %c, label %end, label %out
    pad:   %p = landingpad i32 cleanup
           resume i32 %p
    end:   unreachable
    out:   ret void
    }
    !0 = !{!"branch_weights", i32 7, i32 3})");
  ASSERT_TRUE(module.ok()) << module.status();
  const FrequencyHints hints =
      FindFrequencyHints(IrView(*module, *module->body(module->FindGlobal("f"))));
  EXPECT_THAT(hints.weights, ::testing::ElementsAre(7, 3, 0, 0, 0, 0));
  EXPECT_THAT(hints.cold, ::testing::ElementsAre(false, false, true, true, true, false));
}

}  // namespace
}  // namespace cfgkit
