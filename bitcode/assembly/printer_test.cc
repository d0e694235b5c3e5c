// The writer's test prints every construct of the language; these are the printer's other duties.

#include "bitcode/assembly/printer.h"

#include <string>
#include <string_view>

#include "absl/strings/str_cat.h"
#include "bitcode/assembly/parser.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;

Module Parse(std::string_view text) { return ParseAssembly(text).value(); }

// Each function is the first to use a node and a group, and shares another node with the next.
std::string ManyFunctions(int count) {
  std::string text;
  for (int n = 0; n < count; ++n) {
    absl::StrAppend(&text, "define void @f", n, "() {\n  call void @f0() \"n\"=\"", n, "\", !a !",
                    n, ", !b !", n + 1, "\n  ret void\n}\n!", n, " = !{i32 ", n, "}\n");
  }
  return absl::StrCat(text, "!", count, " = !{}\n");
}

TEST(PrinterTest, PrintsTheSameTextOnAnyNumberOfThreads) {
  const Module module = Parse(ManyFunctions(2000));
  const std::string expected = PrintModule(module).value();
  EXPECT_THAT(expected, HasSubstr("call void @f0() #1999, !a !1999, !b !2000\n"));
  for (const int threads : {2, 3, 16}) {
    EXPECT_TRUE(PrintModule(module, {.threads = threads}).value() == expected) << threads;
  }
}

TEST(PrinterTest, StopsAtTheFirstErrorOfItsSinkOnAnyNumberOfThreads) {
  const Module module = Parse(ManyFunctions(5000));
  for (const int threads : {1, 4}) {
    int calls = 0;
    const TextSink sink = [&](std::string_view) {
      ++calls;
      return absl::DataLossError("full");
    };
    EXPECT_EQ(PrintModule(module, sink, {.threads = threads}), absl::DataLossError("full"));
    EXPECT_EQ(calls, 1);
  }
}

TEST(PrinterTest, RefusesAConstantThatWouldBeEndlessText) {
  Module module = Parse("@g = global i64 ptrtoint (ptr @g to i64)");
  ValueId& value = module.global(GlobalId(0)).initializer;
  for (int level = 0; level < 60; ++level) {
    const ValueId operands[] = {value, value};
    value = module.constants().AddExpression(kInt64Type, {.opcode = Opcode::kAdd}, operands);
  }
  const absl::Status status = PrintModule(module, {.max_expansion_bytes = 1 << 16}).status();
  EXPECT_EQ(status.code(), absl::StatusCode::kResourceExhausted);
  EXPECT_THAT(std::string(status.message()), HasSubstr("@g"));
}

TEST(PrinterTest, SpellsIntegersOfEveryLength) {
  for (uint64_t power = 1; power <= INT64_MAX; power *= 10) {
    const auto number = static_cast<int64_t>(power);
    for (const int64_t each : {number - 1, number, -number, 1234567890123456789 % number}) {
      const std::string text = absl::StrCat("@g = global i64 ", each, "\n");
      EXPECT_EQ(PrintModule(Parse(text)).value(), text);
    }
  }
}

TEST(PrinterTest, GivesTheTypeOfAnAttributeThatAnOldFileLeavesOut) {
  Module module = Parse("declare void @f(i32*, i8*)");
  const Attribute by_value = {.kind = AttributeKind::kByVal};
  const AttributeSetId set = module.attributes().AddSet({&by_value, 1});
  const SlotAttributes slots[] = {{ParameterSlot(0), set}, {ParameterSlot(1), set}};
  module.global(GlobalId(0)).attributes = module.attributes().AddList(slots);
  EXPECT_EQ(PrintModule(module).value(), "declare void @f(i32* byval(i32), i8* byval(i8))\n");
}

TEST(PrinterTest, SpellsALanguageAsANumberWhereItsReaderMayNotKnowIt) {
  const auto print = [](std::string_view language, LlvmVersion dialect) {
    const std::string text = "!a = !{!0}\n!0 = !DICompositeType(tag: 2, runtimeLang: DW_LANG_" +
                             std::string(language) + ")";
    return PrintModule(ParseAssembly(text, {.dialect = dialect}).value()).value();
  };
  EXPECT_THAT(print("Rust", Llvm(14)), HasSubstr("runtimeLang: DW_LANG_Rust)"));
  EXPECT_THAT(print("Zig", Llvm(14)), HasSubstr("runtimeLang: 39)"));
  EXPECT_THAT(print("Zig", Llvm(22)), HasSubstr("runtimeLang: DW_LANG_Zig)"));
  EXPECT_THAT(print("Metal", Llvm(22)), HasSubstr("runtimeLang: 61)"));
}

TEST(PrinterTest, PrintsOneFunctionOrOneFragment) {
  Module module = Parse("@g = global i8 0\ndefine i8 @f(i8 %x) {\n%y = add i8 %x, -1\nret i8 %y }");
  const GlobalId function = module.FindGlobal("f");
  module.body(function)->SetName(InstId(0), "x");
  EXPECT_EQ(PrintFunction(module, function).value(),
            "define i8 @f(i8 %x) {\n  %x.1 = add i8 %x, -1\n  ret i8 %x.1\n}\n");
  EXPECT_FALSE(PrintFunction(module, module.FindGlobal("g")).ok());

  FragmentPrinter printer(module);
  printer.SetBody(*module.body(function));
  EXPECT_EQ(printer.PrintType(module.global(function).value_type), "i8 (i8)");
  EXPECT_EQ(printer.PrintValue(ValueId::Argument(0)), "%x");
  EXPECT_EQ(printer.PrintInst(kEntryBlock, InstId(1)), "ret i8 %x.1");
}

}  // namespace
}  // namespace cfgkit
