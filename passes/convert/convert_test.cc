#include "passes/convert/convert.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"
#include "cfg/testing/interpreter.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit {
namespace {

constexpr int kOldestTarget = MajorOf(kOldestConversionTarget);

// What a consumer would get: the converted module, written and read again.
absl::StatusOr<Module> Converted(Module module, int release) {
  CFGKIT_RETURN_IF_ERROR(ConvertModule(module, Llvm(release)).status());
  CFGKIT_ASSIGN_OR_RETURN(std::string bytes, WriteModule(module));
  CFGKIT_ASSIGN_OR_RETURN(Module read, LoadModule(Input::Own(std::move(bytes))));
  if (read.dialect().version != Llvm(release) || read.dialect().borrows_from > Llvm(release)) {
    return absl::InternalError("the output is of another dialect");
  }
  CFGKIT_RETURN_IF_ERROR(Verify(read));
  return read;
}

absl::StatusOr<Module> Converted(std::string_view text, int release) {
  CFGKIT_ASSIGN_OR_RETURN(Module module, ParseAssembly(text));
  return Converted(std::move(module), release);
}

::testing::AssertionResult DoesAs(const std::string& text, absl::StatusOr<Module>& converted) {
  if (!converted.ok()) return ::testing::AssertionFailure() << converted.status() << "\n" << text;
  absl::StatusOr<testing::PassRun> run =
      testing::PassRun{*ParseAssembly(text), *std::move(converted), "", {}};
  const ::testing::AssertionResult result = testing::KeepsBehaviour(run);
  converted = std::move(run->after);
  return result;
}

TEST(Convert, ProgramsDoTheSameInEachReleaseAndBackInTheNewest) {
  constexpr uint32_t kKinds = std::size(testing::kProgramKinds);
  for (int release = kOldestTarget; release <= MajorOf(kNewestLlvm); ++release) {
    for (uint32_t turn = 0; turn < testing::Scaled(2); ++turn) {
      const uint32_t seed = 100 * turn + release;
      testing::ProgramOptions options =
          testing::kProgramKinds[(release + 3 * turn) % kKinds].options;
      // These have no equal in the older releases.
      options.convergence_tokens &= release >= 17;
      options.tail_calls &= release >= 10;
      SCOPED_TRACE(absl::StrCat("LLVM ", release, ", seed ", seed));
      const std::string text = testing::EndingProgram(seed, 10, options);
      absl::StatusOr<Module> module = Converted(text, release);
      ASSERT_TRUE(DoesAs(text, module));
      module = Converted(*std::move(module), MajorOf(kNewestLlvm));
      ASSERT_TRUE(DoesAs(text, module));
    }
  }
}

// Three bits make every case few enough to try, and are no power of two.
constexpr int kTinyBits = 3;
constexpr int kTinyCount = 1 << kTinyBits;

struct IntegerCase {
  const char* call;
  int (*expected)(int a, int b);  // Of unsigned operands. `kAnything` if the result is poison.
};
constexpr int kAnything = 1000;

int AsSigned(int bits) { return SignExtend(bits, kTinyBits); }
int ClampSigned(int number) { return std::clamp(number, -kTinyCount / 2, kTinyCount / 2 - 1); }
int ClampUnsigned(int number) { return std::clamp(number, 0, kTinyCount - 1); }

TEST(Convert, IntegerIntrinsicsExpandExactly) {
  static constexpr IntegerCase kCases[] = {
      {"smax.i3(A, B)", [](int a, int b) { return std::max(AsSigned(a), AsSigned(b)); }},
      {"smin.i3(A, B)", [](int a, int b) { return std::min(AsSigned(a), AsSigned(b)); }},
      {"umax.i3(A, B)", [](int a, int b) { return std::max(a, b); }},
      {"umin.i3(A, B)", [](int a, int b) { return std::min(a, b); }},
      {"abs.i3(A, i1 false)", [](int a, int) { return std::abs(AsSigned(a)); }},
      {"scmp.i3.i3(A, B)",
       [](int a, int b) { return std::clamp(AsSigned(a) - AsSigned(b), -1, 1); }},
      {"ucmp.i3.i3(A, B)", [](int a, int b) { return std::clamp(a - b, -1, 1); }},
      {"sadd.sat.i3(A, B)", [](int a, int b) { return ClampSigned(AsSigned(a) + AsSigned(b)); }},
      {"ssub.sat.i3(A, B)", [](int a, int b) { return ClampSigned(AsSigned(a) - AsSigned(b)); }},
      {"uadd.sat.i3(A, B)", [](int a, int b) { return ClampUnsigned(a + b); }},
      {"usub.sat.i3(A, B)", [](int a, int b) { return ClampUnsigned(a - b); }},
      {"sshl.sat.i3(A, B)",
       [](int a, int b) { return b < kTinyBits ? ClampSigned(AsSigned(a) << b) : kAnything; }},
      {"ushl.sat.i3(A, B)",
       [](int a, int b) { return b < kTinyBits ? ClampUnsigned(a << b) : kAnything; }},
      {"fshl.i3(A, i3 -3, B)", [](int a, int b) { return (a << 3 | 5) << b % 3 >> 3; }},
      {"fshr.i3(i3 -3, A, B)", [](int a, int b) { return (5 << 3 | a) >> b % 3; }},
      {"fshl.i3(A, B, i3 -3)", [](int a, int b) { return (a << 3 | b) << 2 >> 3; }},
      {"fshr.i3(A, B, i3 3)", [](int, int b) { return b; }},
      {"clmul.i3(A, B)", [](int a, int b) { return a * (b & 1) ^ a * (b & 2) ^ a * (b & 4); }},
  };
  for (const auto& [call, expected] : kCases) {
    const absl::StatusOr<Module> module = Converted(
        absl::StrCat("define i3 @f(i3 %a, i3 %b) {\n%r = call i3 @llvm.",
                     absl::StrReplaceAll(call, {{"A", "i3 %a"}, {"B", "i3 %b"}}), "\nret i3 %r\n}"),
        kOldestTarget);
    ASSERT_TRUE(module.ok()) << call << ": " << module.status();
    ASSERT_EQ(module->global_count(), 1) << call;
    for (uint64_t both = 0; both < kTinyCount * kTinyCount; ++both) {
      const std::array arguments = {both / kTinyCount, both % kTinyCount};
      const int wanted = expected(arguments[0], arguments[1]);
      if (wanted == kAnything) continue;
      ASSERT_EQ(testing::Interpret(*module, "f", arguments).result,
                testing::Value{Truncate(wanted, kTinyBits)})
          << call << " of " << arguments[0] << " and " << arguments[1];
    }
  }
}

TEST(Convert, NewerAtomicsStoreTheSameAndGiveTheOldValue) {
  static constexpr IntegerCase kCases[] = {
      {"uinc_wrap", [](int a, int b) { return a >= b ? 0 : a + 1; }},
      {"udec_wrap", [](int a, int b) { return a == 0 || a > b ? b : a - 1; }},
      {"usub_cond", [](int a, int b) { return a >= b ? a - b : a; }},
      {"usub_sat", [](int a, int b) { return std::max(a - b, 0); }},
  };
  for (const auto& [operation, expected] : kCases) {
    const absl::StatusOr<Module> module =
        Converted(absl::StrCat(R"(
        @v = global i8 0
        define i8 @f(i8 %a, i8 %b) {
          store i8 %a, ptr @v
          %old = atomicrmw )",
                               operation, R"( ptr @v, i8 %b release
          ret i8 %old
        })"),
                  15);
    ASSERT_TRUE(module.ok()) << module.status();
    for (const uint64_t a : {0, 1, 2, 255}) {
      for (const uint64_t b : {0, 1, 2, 255}) {
        const testing::Outcome outcome = testing::Interpret(*module, "f", std::array{a, b});
        EXPECT_EQ(outcome.result.bits, a) << operation;
        EXPECT_EQ(outcome.variables[0].bits, expected(a, b)) << operation << " " << a << " " << b;
      }
    }
  }
}

TEST(Convert, EachFloatClassIsTestedAlone) {
  // The first and last `half` of each class, in the order of their bits.
  constexpr uint64_t kEnds[][2] = {
      {0x7C01, 0xFDFF}, {0x7E00, 0xFFFF}, {0xFC00, 0xFC00}, {0x8400, 0xFBFF}, {0x8001, 0x83FF},
      {0x8000, 0x8000}, {0x0000, 0x0000}, {0x0001, 0x03FF}, {0x0400, 0x7BFF}, {0x7C00, 0x7C00}};
  for (const int mask : {0, 1, 2, 3, 4, 8, 16, 32, 64, 128, 256, 512, 0x204, 0x1F8, 0x3FF}) {
    const absl::StatusOr<Module> module = Converted(
        absl::StrCat("define i1 @f(half %x) {\n%r = call i1 @llvm.is.fpclass.f16(half %x, i32 ",
                     mask, ")\nret i1 %r\n}"),
        14);
    ASSERT_TRUE(module.ok()) << module.status();
    for (size_t bit = 0; bit < std::size(kEnds); ++bit) {
      for (const uint64_t number : kEnds[bit]) {
        EXPECT_EQ(testing::Interpret(*module, "f", {&number, 1}).result.bits, mask >> bit & 1)
            << mask << " " << number;
      }
    }
  }
}

TEST(Convert, RefusesAReleaseThatItCannotWrite) {
  for (const LlvmVersion release : {Llvm(6), Llvm(14, 1), Llvm(MajorOf(kNewestLlvm) + 1)}) {
    Module module(Dialect::Of(Llvm(22)));
    EXPECT_TRUE(absl::IsInvalidArgument(ConvertModule(module, release).status()));
  }
}

TEST(Convert, AForkBorrowsNothingAfterwards) {
  Module module = *ParseAssembly("declare void @f(ptr captures(none))");
  module.header().dialect = Dialect::Of(Llvm(17));
  module.header().dialect.borrows_from = Llvm(21);
  ASSERT_TRUE(ConvertModule(module, Llvm(17)).ok());
  EXPECT_FALSE(module.dialect().HasWordsOf(Llvm(18)));
  EXPECT_NE(PrintModule(module)->find("@f(ptr nocapture)"), std::string::npos);
}

}  // namespace
}  // namespace cfgkit
