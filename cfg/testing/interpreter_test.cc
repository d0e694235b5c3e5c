#include "cfg/testing/interpreter.h"

#include <string>
#include <vector>

#include "absl/strings/str_replace.h"
#include "absl/strings/substitute.h"
#include "bitcode/assembly/parser.h"
#include "cfg/ir/verifier.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/test_graphs.h"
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

// `@f` has a slot, and then `code`.
Outcome RunWithSlot(const std::string& code) {
  return RunText(R"(
    declare void @llvm.lifetime.start.p0i8(i64, i8*)
    declare void @llvm.lifetime.end.p0i8(i64, i8*)
    define i8 @f() {
      %slot = alloca i8
      %either = select i1 true, i8* %slot, i8* null)" +
                 absl::StrReplaceAll(
                     code, {{"START", "\ncall void @llvm.lifetime.start.p0i8(i64 1, i8* %slot)"},
                            {"END", "\ncall void @llvm.lifetime.end.p0i8(i64 1, i8* %slot)"},
                            {"STORE", "\nstore i8 7, i8* %slot"}}) +
                 "\n%r = load i8, i8* %slot\nret i8 %r }");
}

TEST(InterpreterTest, TrapsOnADeadSlot) {
  EXPECT_EQ(RunWithSlot("STORE").result, Value{7});
  EXPECT_EQ(RunWithSlot("START END START STORE").result, Value{7});
  EXPECT_EQ(RunWithSlot("START STORE START").result, Value::Poison());
  EXPECT_THAT(RunWithSlot("START STORE END").fault, HasSubstr("outside any live object at load"));
  EXPECT_THAT(RunWithSlot("STORE START").fault, HasSubstr("outside any live object at store"));
  EXPECT_THAT(RunWithSlot("\ncall void @llvm.lifetime.end.p0i8(i64 1, i8* %either)").fault,
              HasSubstr("names no slot"));
}

TEST(InterpreterTest, ARegisterThatChangedAfterSetjmpIsPoison) {
  const Outcome outcome = RunText(R"(
    @buffer = global i32 0
    declare i32 @setjmp(ptr)
    declare void @longjmp(ptr, i32)
    declare void @show(i32, i32, i32)
    define void @f() {
    entry:
      br label %guard
    guard:
      %kept = phi i32 [ 1, %entry ], [ %kept, %set ]
      %shared = phi i32 [ 2, %entry ], [ 3, %set ]
      switch i32 %shared, label %jump [ i32 2, label %set ]
    set:
      %r = call i32 @setjmp(ptr @buffer)
      switch i32 %r, label %again [ i32 0, label %guard ]
    jump:
      call void @longjmp(ptr @buffer, i32 5)
      unreachable
    again:
      call void @show(i32 %r, i32 %kept, i32 %shared)
      ret void
    })");
  ASSERT_EQ(outcome.state, State::kReturned) << outcome.fault;
  EXPECT_EQ(ToString({.members = outcome.calls.back().arguments}), "{5, 1, poison}");
}

TEST(InterpreterTest, AGuaranteedTailCallMustStayOne) {
  const std::string start =
      "declare tailcc i8 @g() define tailcc i8 @f() { %r = tail call tailcc i8 @g() ";
  const Outcome direct = RunText(start + "ret i8 %r }");
  const Outcome merged = RunText(start + "br label %exit exit: ret i8 %r }");
  EXPECT_THAT(Difference(direct, merged), HasSubstr("was a tail call of @g"));
  EXPECT_EQ(Difference(merged, direct), "");
}

TEST(InterpreterTest, ALoopHintMustStayOnItsCycle) {
  const auto run = [](const char* inner, const char* outer) {
    return RunText(absl::Substitute(R"(
      declare i1 @more()
      define void @f() {
      entry:
        br label %inner
      inner:
        %more = call i1 @more()
        br i1 %more, label %inner, label %outer $0
      outer:
        br label %inner $1
      }
      !0 = distinct !{!0})",
                                    inner, outer));
  };
  const char* hint = ", !llvm.loop !0";
  EXPECT_EQ(MisplacedLoopHint(run(hint, ""), run("", "")), "");
  EXPECT_EQ(MisplacedLoopHint(run(hint, ""), run(hint, "")), "");
  EXPECT_THAT(MisplacedLoopHint(run(hint, ""), run(hint, hint)), HasSubstr("hint of another"));
}

TEST(InterpreterTest, EveryKindOfProgramIsValidAndDefined) {
  for (const ProgramKind& kind : kProgramKinds) {
    for (uint32_t seed = 0; seed < 40; ++seed) {
      const std::string text = RandomProgram(LeakyGraph(seed, 14), seed, kind.options);
      ASSERT_EQ(RunText(text, {seed, 3}).fault, "") << text;
    }
  }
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
