#include <algorithm>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "cfg/ir/ir_view.h"
#include "cfg/testing/scale.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

using ::testing::HasSubstr;

// `$e` stands for an expression of type i64, and `$d` for one that divides.
absl::StatusOr<PassRun> Expand(std::string_view text) {
  const std::string module = "@g = global [4 x i64] zeroinitializer\n" + std::string(text);
  return RunPasses(
      absl::StrReplaceAll(module, {{"$e", "ptrtoint (ptr @g to i64)"},
                                   {"$d", "udiv (i64 7, i64 ptrtoint (ptr @g to i64))"}}),
      "expand-constant-expressions");
}

bool HoldsExpression(const IrView& ir, ValueId value) {
  if (!value.is_constant()) return false;
  return ir.constant(value).kind() == ConstantKind::kExpression ||
         std::ranges::any_of(ir.constant(value).operands(),
                             [&](ValueId operand) { return HoldsExpression(ir, operand); });
}

int ExpressionsLeft(const PassRun& run) {
  const IrView ir(run.after, run.body());
  int count = 0;
  for (BlockId block : ir.body().blocks()) {
    for (InstId inst : ir.body().insts(block)) {
      for (ValueId operand : ir.body().operands(inst)) count += HoldsExpression(ir, operand);
    }
  }
  return count;
}

std::string RandomConstant(std::mt19937& random, int depth) {
  if (depth == 0) return random() % 2 == 0 ? "$e" : std::to_string(random() % 9);
  const std::string left = RandomConstant(random, random() % depth);
  const std::string right = RandomConstant(random, random() % depth);
  const std::string shapes[] = {
      absl::StrCat("sub (i64 ", left, ", i64 ", right, ")"),
      absl::StrCat("select (i1 icmp ult (i64 ", left, ", i64 4), i64 1, i64 ", right, ")"),
      absl::StrCat("sext (i8 trunc (i64 ", left, " to i8) to i64)"),
      absl::StrCat("ptrtoint (ptr getelementptr (i16, ptr @g, i64 ", left, ") to i64)"),
  };
  return shapes[random() % std::size(shapes)];
}

// Each block has a phi, reports it, and switches to three later blocks, which may be the same.
std::string RandomFunction(std::mt19937& random) {
  constexpr int kBlocks = 6;
  std::vector<std::string> inputs(kBlocks + 1);
  inputs[0] = ", [ 0, %entry ]";
  std::string text = "declare void @note(i64)\ndefine i64 @f(i32 %x) {\nentry:\n  br label %b0\n";
  for (int block = 0; block <= kBlocks; ++block) {
    absl::StrAppend(&text, "b", block, ":\n  %p", block, " = phi i64", inputs[block].substr(1),
                    "\n  %s", block, " = xor i64 %p", block, ", ", RandomConstant(random, 3),
                    "\n  call void @note(i64 %s", block, ")\n");
    if (block == kBlocks) break;
    const std::string input = RandomConstant(random, 3);
    int targets[3];
    for (int& target : targets) {
      target = block + 1 + (&target == targets ? 0 : random() % (kBlocks - block));
      absl::StrAppend(&inputs[target], ", [ ", input, ", %b", block, " ]");
    }
    absl::StrAppend(&text, "  %c", block, " = urem i32 %x, ", block + 3, "\n  switch i32 %c", block,
                    ", label %b", targets[0], " [ i32 0, label %b", targets[1], " i32 1, label %b",
                    targets[2], " ]\n");
  }
  return text + "  ret i64 " + RandomConstant(random, 3) + "\n}\n";
}

TEST(ExpandConstantExpressionsTest, RandomFunctionsComputeTheSameWithoutExpressions) {
  for (uint32_t seed = 0; seed < Scaled(200); ++seed) {
    std::mt19937 random(seed);
    const absl::StatusOr<PassRun> run = Expand(RandomFunction(random));
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    EXPECT_EQ(ExpressionsLeft(*run), 0) << run->text;
  }
}

TEST(ExpandConstantExpressionsTest, LooksInsideAggregates) {
  const absl::StatusOr<PassRun> run = Expand(R"(
    define { i8, [2 x i64] } @f() {
      store <2 x i64> <i64 1, i64 $e>, ptr @g
      ret { i8, [2 x i64] } { i8 3, [2 x i64] [i64 $e, i64 5] }
    })");
  ASSERT_TRUE(run.ok()) << run.status();
  EXPECT_THAT(run->text, HasSubstr("insertelement <2 x i64> <i64 1, i64 poison>, i64 %1, i32 1"));
  EXPECT_THAT(run->text, HasSubstr("%4 = insertvalue [2 x i64] [i64 poison, i64 5], i64 %3, 0"));
  EXPECT_THAT(run->text, HasSubstr("{ i8 3, [2 x i64] poison }, [2 x i64] %4, 1"));
  EXPECT_EQ(ExpressionsLeft(*run), 0);
}

TEST(ExpandConstantExpressionsTest, SplitsOnlyAnEdgeWhoseSourceLeadsElsewhereToo) {
  const absl::StatusOr<PassRun> run = Expand(R"(
    define i64 @f(i1 %c) {
    entry:
      br i1 %c, label %side, label %join
    side:
      br label %join
    join:
      %p = phi i64 [ $d, %entry ], [ $e, %side ]
      ret i64 %p
    })");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_EQ(run->body().blocks().size(), 4U);
  EXPECT_EQ(run->body().insts(kEntryBlock).size(), 1U);
  EXPECT_EQ(ExpressionsLeft(*run), 0);
}

TEST(ExpandConstantExpressionsTest, ComputesEarlyForAnUnwindEdgeUnlessThatMayTrap) {
  const absl::StatusOr<PassRun> run = Expand(R"(
    declare void @may_throw()
    define i64 @f() personality ptr @may_throw {
    entry:
      invoke void @may_throw() to label %next unwind label %pad
    next:
      %n = phi i64 [ $d, %entry ]
      invoke void @may_throw() to label %done unwind label %pad
    done:
      ret i64 %n
    pad:
      %p = phi i64 [ $e, %entry ], [ $d, %next ]
      landingpad i8 cleanup
      ret i64 %p
    })");
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_EQ(ExpressionsLeft(*run), 1);
  ASSERT_EQ(run->results[0].remarks.size(), 1U);
  EXPECT_EQ(run->results[0].remarks[0].kind, Remark::Kind::kWarning);
}

TEST(ExpandConstantExpressionsTest, FindsRoomForTheEdgesOfACatchSwitch) {
  const absl::StatusOr<PassRun> run = Expand(R"(
    declare void @may_throw()
    define void @f() personality ptr @may_throw {
      invoke void @may_throw() to label %done unwind label %dispatch
    dispatch:
      %s = catchswitch within none [label %handler] unwind to caller
    handler:
      %p = phi i64 [ $e, %dispatch ]
      %pad = catchpad within %s []
      catchret from %pad to label %done
    done:
      ret void
    })");
  ASSERT_TRUE(run.ok()) << run.status();
  EXPECT_EQ(ExpressionsLeft(*run), 0);
}

TEST(ExpandConstantExpressionsTest, LeavesWhatMustBeConstant) {
  const absl::StatusOr<PassRun> run = Expand(R"(
    declare void @may_throw()
    declare void @llvm.described(metadata)
    declare i32 @llvm.eh.typeid.for.p0(ptr)
    define void @f() personality ptr @may_throw {
      call void asm "", "i"(i64 $e)
      call void @llvm.described(metadata i64 $e)
        #dbg_value(i64 $e, !{}, !DIExpression(), !DILocation(scope: !{}))
      call i32 @llvm.eh.typeid.for.p0(ptr getelementptr (i8, ptr @g, i64 8))
      invoke void @may_throw() to label %done unwind label %pad
    pad:
      landingpad i8 catch ptr getelementptr (i8, ptr @g, i64 8)
      br label %done
    done:
      ret void
    })");
  ASSERT_TRUE(run.ok()) << run.status();
  EXPECT_FALSE(run->changed());
}

}  // namespace
}  // namespace cfgkit::testing
