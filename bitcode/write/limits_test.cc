// Whatever is written can be read.

#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
#include "bitcode/write/writer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

std::string Repeated(const std::string& text, int count) {
  std::string all;
  for (int n = 0; n < count; ++n) all += text;
  return all;
}

// `%tN` is `before`, `%t(N-1)` and `after`.
std::string TypeNames(int count, const std::string& before, const std::string& after) {
  std::string text = "%t0 = type i8\n";
  for (int n = 1; n <= count; ++n) {
    absl::StrAppend(&text, "%t", n, " = type ", before, "%t", n - 1, after, "\n");
  }
  return text;
}

absl::Status WriteAndRead(const Module& module) {
  const absl::StatusOr<std::string> bytes = WriteModule(module);
  if (bytes.ok()) {
    EXPECT_EQ(LoadModule(Input::Borrow(*bytes)).status(), absl::OkStatus());
  }
  return bytes.status();
}

void ExpectBoundary(const std::string& within, const std::string& beyond, const char* what) {
  EXPECT_EQ(WriteAndRead(ParseAssembly(within).value()), absl::OkStatus());
  EXPECT_THAT(ParseAssembly(beyond).status().ToString(), testing::HasSubstr(what));
}

TEST(LimitsTest, TheParserCountsParametersAsTheReaderDoes) {
  const auto text = [](int count) { return "declare void @f(" + Repeated("i8,", count) + "...)"; };
  ExpectBoundary(text(65536), text(65537), "the number of parameters");
}

TEST(LimitsTest, TheParserMeasuresTypesThroughTheirNames) {
  const auto chain = [](int depth) { return TypeNames(depth, "[1 x ", "]"); };
  ExpectBoundary(chain(256) + "@g = external global %t256", chain(257), "depth of nesting");
  ExpectBoundary(chain(255) + "%s = type { %t255 }", chain(256) + "%s = type { %t256 }", "depth");
  ExpectBoundary(chain(255) + "declare void @f(%t255)", chain(256) + "declare void @f(%t256)",
                 "depth");
  std::string doubling = "%t0 = type i8\n";
  for (int n = 1; n <= 20; ++n) {
    absl::StrAppend(&doubling, "%t", n, " = type [1 x {%t", n - 1, ", %t", n - 1, "}]\n");
  }
  ExpectBoundary(doubling + "%s = type {%t20}", doubling + "%s = type {%t20, %t20}", "parts");
}

TEST(LimitsTest, TheParserTakesTheWidestIntegerThatIsPrinted) {
  const std::string text = "@g = global i262144 u0x" + Repeated("123456789ABCDEF0", 4096) + "\n";
  EXPECT_EQ(PrintModule(ParseAssembly(text).value()).value(), text);
}

TEST(LimitsTest, TheWriterRefusesWhatWasBuiltBeyondThem) {
  const auto status_after = [](auto change) {
    Module module = ParseAssembly("@g = global i64 1  define void @f() { ret void }").value();
    change(module);
    return WriteAndRead(module).code();
  };
  const auto nest = [](ConstantPool& pool, int depth) {
    ValueId value = pool.AddScalar(kInt64Type, 1);
    for (int n = 0; n < depth; ++n) {
      const ValueId operands[] = {value, pool.AddScalar(kInt64Type, 1)};
      value = pool.AddExpression(kInt64Type, {.opcode = Opcode::kAdd}, operands);
    }
  };
  constexpr auto kRefused = absl::StatusCode::kResourceExhausted;
  EXPECT_EQ(status_after([&](Module& m) { nest(m.constants(), 256); }), absl::StatusCode::kOk);
  EXPECT_EQ(status_after([&](Module& m) { nest(m.constants(), 257); }), kRefused);
  EXPECT_EQ(status_after([&](Module& m) { nest(m.body(GlobalId(1))->constants(), 257); }),
            kRefused);
  EXPECT_EQ(status_after([](Module& m) {
              m.types().SetStructBody(m.types().AddIdentifiedStruct(),
                                      std::vector(size_t{1} << 22, kInt8Type));
            }),
            kRefused);
  EXPECT_EQ(status_after([](Module& m) {
              m.global(GlobalId(0)).partition = m.AddString(std::string(1025, 'p'));
            }),
            kRefused);
  EXPECT_EQ(status_after([](Module& m) {
              for (int n = 0; n < 4096; ++n) m.AddAttachmentKind(absl::StrCat("k", n));
            }),
            kRefused);
  EXPECT_EQ(status_after([](Module& m) {
              for (int n = 0; n < 127; ++n) m.AddSyncScope(absl::StrCat("s", n));
            }),
            kRefused);
}

TEST(LimitsTest, AModuleThatWasReadUnderHigherLimitsIsWritten) {
  const std::string text = TypeNames(300, "[1 x ", "]") + "@g = external global %t300";
  const std::string bytes = WriteModule(ParseAssembly(text, {.max_nesting = 300}).value()).value();
  const LoadOptions higher = {.read = {.limits = {.max_nesting = 300}}};
  EXPECT_EQ(WriteModule(LoadModule(Input::Borrow(bytes), higher).value()).status(),
            absl::OkStatus());
}

}  // namespace
}  // namespace cfgkit
