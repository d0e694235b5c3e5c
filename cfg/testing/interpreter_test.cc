#include "cfg/testing/interpreter.h"

#include <string>
#include <vector>

#include "bitcode/assembly/parser.h"
#include "cfg/ir/verifier.h"
#include "cfg/testing/random_program.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit::testing {
namespace {

using ::testing::HasSubstr;
using State = Thread::State;

Outcome RunText(const std::string& text, const std::vector<uint64_t>& arguments = {}) {
  const absl::StatusOr<Module> module = ParseAssembly(text);
  const absl::Status status = module.ok() ? Verify(*module) : module.status();
  EXPECT_TRUE(status.ok()) << status << "\n" << text;
  return status.ok() ? Interpret(*module, "f", arguments) : Outcome();
}

std::string ResultOf(const std::string& operation) {
  const Outcome outcome = RunText("define i8 @f() {\n%r = " + operation + "\nret i8 %r\n}");
  return outcome.state == State::kReturned ? ToString(outcome.result) : "trap";
}

TEST(InterpreterTest, ComputesWithPoisonAndUndefinedBehaviour) {
  EXPECT_EQ(ResultOf("add i8 200, 100"), "44");
  EXPECT_EQ(ResultOf("add nuw i8 200, 100"), "poison");
  EXPECT_EQ(ResultOf("add nsw i8 200, 100"), "44");
  EXPECT_EQ(ResultOf("mul nsw i8 64, 2"), "poison");
  EXPECT_EQ(ResultOf("sub nuw i8 1, 2"), "poison");
  EXPECT_EQ(ResultOf("ashr i8 -8, 1"), "252");
  EXPECT_EQ(ResultOf("lshr exact i8 3, 1"), "poison");
  EXPECT_EQ(ResultOf("shl i8 1, 8"), "poison");
  EXPECT_EQ(ResultOf("srem i8 -7, 2"), "255");
  EXPECT_EQ(ResultOf("sdiv i8 -128, -1"), "trap");
  EXPECT_EQ(ResultOf("udiv i8 1, 0"), "trap");
  EXPECT_EQ(ResultOf("sext i1 true to i8"), "255");
  EXPECT_EQ(ResultOf("select i1 false, i8 poison, i8 3"), "3");
  EXPECT_NE(ResultOf("freeze i8 poison"), "poison");
}

TEST(InterpreterTest, PhisOfOneBlockChangeTogether) {
  EXPECT_EQ(RunText(R"(
    define i32 @f(i32 %n) {
    entry:
      br label %loop
    loop:
      %a = phi i32 [ 0, %entry ], [ %b, %loop ]
      %b = phi i32 [ 1, %entry ], [ %sum, %loop ]
      %i = phi i32 [ 0, %entry ], [ %next, %loop ]
      %sum = add i32 %a, %b
      %next = add i32 %i, 1
      %more = icmp slt i32 %i, %n
      br i1 %more, label %loop, label %done
    done:
      ret i32 %a
    })",
                    {10})
                .result,
            Value{55});
}

TEST(InterpreterTest, ReadsAndWritesMemoryThroughCalls) {
  const Outcome outcome = RunText(R"(
    @table = global { i8, [2 x i32] } { i8 1, [2 x i32] [i32 7, i32 258] }
    define i8 @low_byte(ptr %p) {
      %byte = load i8, ptr %p
      store i32 9, ptr %p
      ret i8 %byte
    }
    define i8 @f() {
      %p = getelementptr { i8, [2 x i32] }, ptr @table, i32 0, i32 1, i64 1
      %r = call i8 @low_byte(ptr %p)
      ret i8 %r
    })");
  EXPECT_EQ(outcome.result, Value{2});
  EXPECT_EQ(ToString(outcome.variables.at(0)), "{1, {7, 9}}");
}

TEST(InterpreterTest, TrapsOnABranchOnUnwrittenMemory) {
  const Outcome outcome = RunText(R"(
    define void @f() {
    entry:
      %slot = alloca i1
      %unset = load i1, ptr %slot
      br i1 %unset, label %done, label %done
    done:
      ret void
    })");
  EXPECT_EQ(outcome.state, State::kTrapped);
  EXPECT_EQ(outcome.fault, "a branch on poison at br in @f, block %entry");
}

TEST(InterpreterTest, OnlyPoisonMayChange) {
  const Outcome poison = RunText("define i8 @f() { ret i8 poison }");
  const Outcome one = RunText("define i8 @f() { ret i8 1 }");
  const Outcome calling = RunText("declare void @g() define i8 @f() { call void @g() ret i8 1 }");
  EXPECT_EQ(Difference(poison, one), "");
  EXPECT_THAT(Difference(one, poison), HasSubstr("returns poison"));
  EXPECT_THAT(Difference(one, calling), HasSubstr("also calls @g"));
  EXPECT_THAT(Difference(calling, one), HasSubstr("call 0 was @g"));
}

TEST(InterpreterTest, RandomProgramsAreValidAndEndInEveryDefinedWay) {
  std::vector<State> endings;
  for (uint32_t seed = 0; seed < 300; ++seed) {
    const std::string text =
        RandomProgram(seed, 16, {.invokes = true, .indirect_branches = true, .stack_slots = true});
    const Outcome outcome = RunText(text, {seed, 3});
    ASSERT_EQ(outcome.fault, "") << text;
    endings.push_back(outcome.state);
  }
  EXPECT_THAT(endings,
              ::testing::IsSupersetOf({State::kReturned, State::kUnwound, State::kHalted}));
}

}  // namespace
}  // namespace cfgkit::testing
