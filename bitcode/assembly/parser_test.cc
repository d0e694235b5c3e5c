#include "bitcode/assembly/parser.h"

#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_replace.h"
#include "bitcode/assembly/printer.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

// The module as it is printed, or the error.
std::string Reprint(std::string_view text, ParseOptions options = {}) {
  options.verify = true;
  const absl::StatusOr<Module> module = ParseAssembly(text, options);
  return module.ok() ? PrintModule(*module).value() : std::string(module.status().message());
}

std::string InFunction(std::string_view code) {
  return "define void @f(i32 %x, ptr %p) {\n" + std::string(code) + "\n  ret void\n}\n";
}

std::string Repeat(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

struct Case {
  std::string text;
  std::string expected;
};

constexpr std::string_view kLoop = R"(; Counts down.
@"the limit" = global i32 3

define i32 @f(i32) {
  br label %"a loop"
"a loop":                       ; Uses a value before it is defined.
  %i = phi i32 [ %0, %1 ], [ %2, %"a loop" ]
  sub i32 %i, 1
  %3 = call i1 @done(i32 %2) #0, !note !1
  br i1 %3, label %4, label %"a loop"
4:
  ret i32 %2
}
declare i1 @done(i32)
attributes #0 = { nounwind }
!1 = !{!"text", !1})";

TEST(ParserTest, ResolvesUnnamedQuotedAndForwardReferences) {
  const std::string printed = Reprint(kLoop);
  EXPECT_THAT(printed, HasSubstr(R"(@"the limit" = global i32 3)"));
  EXPECT_THAT(printed, HasSubstr(R"(%i = phi i32 [ %0, %1 ], [ %2, %"a loop" ])"));
  EXPECT_THAT(printed, HasSubstr("%2 = sub i32 %i, 1"));
  EXPECT_THAT(printed, HasSubstr("%3 = call i1 @done(i32 %2) #0, !note !0"));
  EXPECT_EQ(Reprint(printed), printed);
}

TEST(ParserTest, AnEmptyNameIsANumberForAValueButNotForAType) {
  EXPECT_THAT(Reprint("@\"\" = global i8 1\n@g = global ptr @0"), HasSubstr("@g = global ptr @0"));
  const std::string type = "%\"\" = type { i8 }\n";
  const std::string use = "@g = global %\"\" zeroinitializer\n";
  EXPECT_THAT(Reprint(type + use), HasSubstr("%0 = type { i8 }"));
  EXPECT_THAT(Reprint(type + "%0 = type { i16 }\n@h = global %0 { i16 2 }"),
              HasSubstr("{ i16 2 }"));
  EXPECT_THAT(Reprint("%\"\" = type i8\n" + use), HasSubstr("@g = global i8 0"));
  EXPECT_THAT(Reprint(type + type), HasSubstr("is defined twice"));
}

TEST(ParserTest, HowAFileWasSavedMakesNoDifference) {
  const std::string text(kLoop);
  for (const std::string& variant : {
           absl::StrReplaceAll(text, {{"\n", "\r\n"}}),
           absl::StrReplaceAll(text, {{"\n", "\r"}}),
           absl::StrReplaceAll(text, {{"\n", " \t\n\n"}, {"  ", "\t"}}),
           absl::StrReplaceAll(text, {{", ", ", /* why */ "}}),
           "\xEF\xBB\xBF" + text,
           text + "\n; caf\xC3\xA9, with no final newline",
           text + std::string(7, '\0'),
       }) {
    EXPECT_EQ(Reprint(variant), Reprint(text)) << variant;
  }
}

TEST(ParserTest, ReadsWhatPeopleType) {
  const Case cases[] = {
      {"@g = global i8 255", "i8 -1"},
      {"@g = global i16 u0xFF", "i16 255"},
      {"@g = global i128 -170141183460469231731687303715884105728",
       "i128 -170141183460469231731687303715884105728"},
      {"@g = global float 0.5", "float 5.000000e-01"},
      {"@g = global double -1.0e+2", "double -1.000000e+02"},
      {"@g = global half 1.5", "half 0xH3E00"},
      {"@g = global half 0x3E70000000000000", "half 0xH0001"},
      {"@g = global float 0x7FF8000000000000", "float 0x7FF8000000000000"},
      {R"(@g = global [3 x i8] c"\\\41\00")", R"(c"\\A\00")"},
      {"@g = global [2 x i8] [i8 104, i8 105]", R"(c"hi")"},
      {"@g = global [2 x i32] [i32 1, i32 undef]", "[i32 1, i32 undef]"},
      {"%byte = type i8\n@g = global %byte 1", "global i8 1"},
      {"@g = global %later zeroinitializer\n%later = type { i8 }", "%later = type { i8 }"},
      {"@g = global i32* null\n@h = global ptr null", "@g = global ptr null"},
      {"declare webkit_jscc void @f()", "declare cc12 void @f()"},
      {"declare cc 8 void @f()", "declare fastcc void @f()"},
      {"declare void @f() #0 cold\nattributes #0 = { nounwind }", "cold"},
      {"!named = !{!0}\n!named = !{!1}\n!0 = !{}\n!1 = !{!{i8 1}}", "!named = !{!0, !1}"},
      {InFunction("%5 = add i32 %x, 1\n%9 = add i32 %5, 1"), "%2 = add i32 %1, 1"},
      {InFunction("add nsw nuw i32 %x, 1"), "add nuw nsw i32"},
      {InFunction("call void @llvm.trap()"), "declare void @llvm.trap()"},
      {InFunction("br label %1\nbr label %2"), "\n2:"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(Reprint(text), HasSubstr(expected)) << text;
    EXPECT_THAT(Reprint(text), ::testing::Not(StartsWith("<input>"))) << text;
  }
}

// Each expected value is what LLVM 23 gives.
TEST(ParserTest, RoundsALiteralOnceToItsType) {
  const Case cases[] = {
      {"float 0.3", "3.000000e-01"},
      {"float 1.00000005960464477539062500000001", "f0x3F800001"},
      {"float 1.000000059604644775390625", "1.000000e+00"},
      {"float 0x1.000003p0", "f0x3F800002"},
      {"float 7.1e-46", "1.401300e-45"},
      {"float 3.4028235e38", "f0x7F7FFFFF"},
      {"double 0x1.fffffffffffffp1023", "f0x7FEFFFFFFFFFFFFF"},
      {"half 1.00048828125000000000001", "1.000980e+00"},
      {"half 1.00048828125", "1.000000e+00"},
      {"half 65519.0", "6.550400e+04"},
      {"half 3.0e-8", "5.960460e-08"},
      {"bfloat 0.1", "1.000980e-01"},
      {"x86_fp80 3.14159265358979323846", "f0x4000C90FDAA22168C235"},
      {"x86_fp80 -1.23456789e-4935", "f0x8000000C084E4E1B5D79"},
      {"fp128 1.23456789e4000", "f0x73E702EC951B077B6EB2F2C70C70ED60"},
      {"fp128 0x1.123456789p3", "f0x40021234567890000000000000000000"},
      {"ppc_fp128 0.1", "f0xBC5999999999999A3FB999999999999A"},
      {"ppc_fp128 -0x1.123456789abcdef0123p3", "f0x3CA0FEDD00000000C02123456789ABCE"},
      {"float +nan(0x0)", "+qnan"},
      {"float -snan(0x0)", "-snan(0x200000)"},
      {"x86_fp80 -inf", "-inf"},
      {"fp128 +nan(0x123456789abcdef0123)", "+nan(0x123456789ABCDEF0123)"},
  };
  for (const auto& [text, expected] : cases) {
    const std::string printed = Reprint("@g = global " + text, {.dialect = Llvm(23)});
    EXPECT_THAT(printed, HasSubstr(" " + expected + "\n")) << text;
  }
}

TEST(ParserTest, TextCountsAsLlvm23OnlyIfItNeedsIt) {
  const std::string texts[] = {
      "@g = global b8 1",
      "@g = global float 0.1",
      "@g = global fp128 1.0",
      "@g = global double f0x3FB999999999999B",
      "@g = global double -inf",
      "@g = global float 0x1.8p1",
      "module asm \"a\" \"b\"",
      "module asm(target_cpu: \"a\") \"b\"",
      "target triple = \"amdgpu9.00-amd-amdhsa\"",
      "target datalayout = \"e-po1:32:32\"",
      "target datalayout = \"e-ve\"",
      "declare void @f() prefalign(8)",
      "declare void @f() noipa",
      "declare void @f() memory(target_mem: read)",
      "declare void @f(ptr dead_on_return(4))",
      "declare ptr @llvm.returnaddress.p0(i32)",
      "declare target(\"wasm.externref\") @f()",
      "!0 = !DIBasicType(line: 1)",
      "!0 = !DIFixedPointType(line: 1)",
      InFunction("sitofp nnan i32 %x to float"),
      InFunction("uitofp nnan nneg i32 %x to float"),
      InFunction("atomicrmw fmaximumnum ptr %p, float 1.0 monotonic"),
      InFunction("atomicrmw elementwise fadd ptr %p, <2 x float> undef monotonic"),
      InFunction("atomicrmw add ptr %p, <2 x i32> undef monotonic"),
  };
  for (const std::string& text : texts) {
    EXPECT_EQ(ParseAssembly(text).value().dialect().version, Llvm(23)) << text;
    EXPECT_THAT(Reprint(text, {.dialect = Llvm(22)}), HasSubstr("needs LLVM 23")) << text;
  }
  const std::string older = "@g = global float 0.5 declare void @g2(ptr dead_on_return)";
  EXPECT_EQ(ParseAssembly(older).value().dialect().version, Llvm(22));
}

TEST(ParserTest, ShowsTheLineWithACaret) {
  EXPECT_EQ(Reprint("define i32 @f() {\r\n\tret i32 %x ; why\r\n}", {.file_name = "a.ll"}),
            "a.ll:2:10: '%x' is not defined\n"
            " ret i32 %x ; why\n"
            "         ^");
}

TEST(ParserTest, ErrorsNameTheCauseAndThePlace) {
  const Case cases[] = {
      {"hello", "1:1: expected a function, a global or another top-level entity, found 'hello'"},
      {"@g = global i32", "1:16: expected a constant of type 'i32', found the end of the file"},
      {"@g = global i32 1\n@g = global i32 2", "2:1: '@g' is defined twice"},
      {"@g = global ptr @h", "1:17: '@h' is not defined"},
      {"@g = global %t zeroinitializer", "1:13: '%t' is not a type"},
      {R"(declare void @f() "a"="b\00c")", R"(1:23: '"b\00c"' has a NUL)"},
      {"declare void @f(void)", "1:17: 'void' cannot be a parameter"},
      {"declare void* @f()", "1:13: '*' cannot follow 'void'"},
      {InFunction("  call i8 @llvm.ctpop(i8 1)\n  call i8 @llvm.ctpop()"),
       "3:11: '@llvm.ctpop' has type 'i8 (i8)', but is used with type 'i8 ()'"},
      {InFunction("  call i1 @llvm.ctpop(i1 1)") + "declare i8 @llvm.ctpop(i8)",
       "2:11: '@llvm.ctpop' has type 'i8 (i8)', but is used with type 'i1 (i1)'"},
      {"@g = global half 0xH10000", "1:18: '0xH10000' is not a value of type half"},
      {"@g = global i0 0", "1:13: 'i0' must have from 1 to 8388608 bits"},
      {"@g = global float 1.0e39", "1:19: '1.0e39' is not a value of type float"},
      {"@g = global half 1.0e-9", "1:18: '1.0e-9' is not a value of type half"},
      {"@g = global float 0x3FB999999999999A", "is not a value of type float"},
      {"@g = global float f0x1", "1:19: 'f0x1' is not a value of type float"},
      {"@g = global float +nan(1)", "1:19: '+nan(1)' is not a value of type float"},
      {"@g = global b0 0", "1:13: 'b0' must have from 1 to 8388608 bits"},
      {"declare void @f(ptr dead_on_return(0))", "1:36: '0' is too few bytes"},
      {"module asm(cpu: \"a\") \"\"", "1:12: 'cpu:' is neither 'target_features:' nor"},
      {"@g = global i32 1.5", "1:17: '1.5' is not an integer"},
      {"@g = global [2 x i8] [i8 1]", "this constant does not have the shape of type '[2 x i8]'"},
      {"@g = global [1 x i8] c\"ab\"", "has type '[2 x i8]', but is used with type '[1 x i8]'"},
      {"@g = global i8 0, align 3", "1:25: '3' is not a power of two"},
      {"@g = global [1 x i8] c\"a", "1:23: this string is never closed"},
      {"@g = global i8 0\r@h = global i8 ?", "2:16: this character has no place"},
      {"@g =\xC2\xA0global i8 0", "1:5: outside strings and comments, assembly is printable ASCII"},
      {"target datalayout = \"p:x\"", "1:21: the data layout has a malformed part, 'p:x'"},
      {"define void @f() {\n  ret void\n", "1:18: this bracket is never closed"},
      {"define void @f() {\na:\nb:\n  ret void\n}", "3:1: expected a terminator to end the block"},
      {"!0 = !{!1}", "1:8: '!1' is not defined"},
      {"!0 = !DIFile(name: \"a\")", "1:14: 'name:' is not a field of DIFile"},
      {"!0 = !DILocation(line: 1)", "1:6: '!DILocation' must have a scope"},
      {InFunction("  %y = add i64 %x, 1"),
       "2:16: '%x' has type 'i32', but is used with type 'i64'"},
      {InFunction("  %y = add i8 %z, 1\n  %z = load i16, ptr %p"),
       "2:15: '%z' has type 'i16', but is used with type 'i8'"},
      {InFunction("  %x = add i32 1, 1"), "2:3: '%x' is defined twice"},
      {InFunction("  %y = stor i32 1, ptr %p"),
       "2:8: expected an instruction, found 'stor'; did you mean 'store'?"},
      {InFunction("  %y = store i32 1, ptr %p"), "2:3: '%y' names an instruction that has no"},
      {InFunction("  br label %nowhere"), "2:12: '%nowhere' is not defined"},
      {InFunction("  br label %a\na:\n  %y = phi i32 [ 1, %a ]"),
       "4:3: this phi must have one input for each edge"},
      {InFunction("  extractvalue {i8} undef, 1"), "2:28: '1' is not the index of a member"},
      {InFunction("  call void (i8) %p(i32 1)"), "these arguments do not suit type 'void (i8)'"},
  };
  for (const auto& [text, expected] : cases) {
    EXPECT_THAT(Reprint(text), HasSubstr(expected)) << text;
  }
}

TEST(ParserTest, ShowsWhereTheVerifierFindsAFault) {
  const std::string text = InFunction("  %y = add i32 %x, 1\n  %z = zext i32 %y to i8");
  EXPECT_TRUE(ParseAssembly(text).ok());
  EXPECT_THAT(Reprint(text), StartsWith("<input>:3:3: @f, "));
  EXPECT_THAT(Reprint(text), ::testing::EndsWith("\n  %z = zext i32 %y to i8\n  ^"));
  EXPECT_THAT(Reprint("define void @f() {\na:\n br label %a\n}"), StartsWith("<input>:1:18: @f: "));
  EXPECT_THAT(Reprint("%a = type { %a }"), StartsWith("<input>: type %a: it contains itself"));
}

TEST(ParserTest, AnErrorInALongLineShowsOnlyItsSurroundings) {
  const std::string error = Reprint("@g = global {" + Repeat("i8, ", 10000) + "\x1B} undef");
  EXPECT_THAT(error, StartsWith("<input>:1:40014: "));
  EXPECT_LT(error.size(), 300U);
  EXPECT_EQ(error.find('\x1B'), error.npos);
}

TEST(ParserTest, ChoosesTheDialect) {
  const auto version_of = [](std::string_view text) {
    return MajorOf(ParseAssembly(text).value().dialect().version);
  };
  EXPECT_EQ(version_of("declare void @f(ptr)"), 22);
  EXPECT_EQ(version_of("declare void @f(i8)"), 22);
  EXPECT_EQ(version_of("declare void @f(i8*)"), 14);
  EXPECT_EQ(version_of("declare void @f(i8*) uwtable(sync) memory(none)"), 16);
  EXPECT_THAT(Reprint("declare void @f(i8*) memory(none)"), HasSubstr("@f(i8*)"));
  EXPECT_THAT(Reprint("declare void @f(i8*)", {.dialect = Llvm(19)}), HasSubstr("@f(ptr)"));
  EXPECT_THAT(Reprint(InFunction("or disjoint i32 %x, 1"), {.dialect = Llvm(16)}),
              HasSubstr("2:4: 'disjoint' needs LLVM 18 here, but the dialect is LLVM 16"));
  EXPECT_THAT(Reprint("!0 = distinct !DIAssignID()", {.dialect = Llvm(14)}),
              HasSubstr("'!DIAssignID' needs LLVM 16 here"));
}

TEST(ParserTest, LimitsNesting) {
  const auto shapes = [](int depth) {
    return std::vector<std::string>{
        "@g = external global " + Repeat("[1 x ", depth) + "i8" + Repeat("]", depth),
        "@g = external global i8" + Repeat("*", depth),
        "@g = external global i8" + Repeat(" ()*", depth / 2),
        "@g = global i8 " + Repeat("xor (i8 1, i8 ", depth) + "1" + Repeat(")", depth),
        "!0 = " + Repeat("!{", depth) + Repeat("}", depth),
        "!0 = " + Repeat("!DISubrange(count: ", depth) + "1" + Repeat(")", depth),
    };
  };
  for (const std::string& text : shapes(250)) {
    EXPECT_TRUE(ParseAssembly(text).ok()) << text.substr(0, 50);
    EXPECT_THAT(Reprint(text, {.max_nesting = 10}), HasSubstr("nests more than 10 deep"));
  }
  for (const std::string& text : shapes(100000)) {
    EXPECT_THAT(Reprint(text), HasSubstr("nests more than 256 deep")) << text.substr(0, 50);
  }
}

TEST(ParserTest, ASmallTextCannotTakeMuchMemory) {
  EXPECT_THAT(Reprint("@g = global <4000000000 x ptr> splat (ptr @g)"),
              HasSubstr("stands for too much data"));
  EXPECT_THAT(Reprint("!0 = !{" + Repeat("i8388608 -1, ", 100) + "null}"),
              HasSubstr("stands for too much data"));
  EXPECT_THAT(Reprint(InFunction("%4000000000 = add i32 %x, 1")), HasSubstr("%1 = add"));
}

TEST(ParserTest, EveryTruncationIsAnErrorOrAModule) {
  int errors = 0;
  for (size_t size = 0; size < kLoop.size(); ++size) {
    const absl::Status status = ParseAssembly(std::string(kLoop.substr(0, size))).status();
    if (status.ok()) continue;
    ++errors;
    EXPECT_THAT(std::string(status.message()), ::testing::EndsWith("^")) << size;
  }
  EXPECT_GT(errors, 300);
}

}  // namespace
}  // namespace cfgkit
