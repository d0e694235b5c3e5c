// Holds the reader against each producer's assembly for the module that it wrote as bitcode.

#include <regex>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/input.h"
#include "bitcode/load/load.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/verifier.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

class ProducersTest : public ::testing::TestWithParam<int> {
 protected:
  static absl::StatusOr<Module> Load(const char* extension, const LoadOptions& options) {
    return LoadModuleFile(absl::StrCat("testdata/producers/clang_", GetParam(), extension),
                          options);
  }
};

TEST_P(ProducersTest, ReadsWhatClangWrote) {
  const absl::StatusOr<Module> parsed = Load(".ll", {.dialect = Llvm(GetParam())});
  ASSERT_EQ(parsed.status(), absl::OkStatus());
  const std::string expected = *PrintModule(*parsed);
  EXPECT_THAT(expected, ::testing::HasSubstr("landingpad"));

  for (const bool lazy : {false, true}) {
    const auto warn = [](std::string_view warning) { ADD_FAILURE() << warning; };
    const absl::StatusOr<Module> module = Load(".bc", {.read = {.lazy = lazy, .warn = warn}});
    ASSERT_EQ(module.status(), absl::OkStatus());
    EXPECT_EQ(module->dialect().version, Llvm(GetParam()));
    EXPECT_EQ(module->dialect().Has(Feature::kOpaquePointers), GetParam() >= 15);
    ASSERT_EQ(Verify(*module), absl::OkStatus());
    EXPECT_EQ(*PrintModule(*module), expected);
  }
}

INSTANTIATE_TEST_SUITE_P(Clang, ProducersTest, ::testing::Range(13, 24),
                         ::testing::PrintToStringParamName());

// Reads a sample, and checks that writing it loses nothing.
Module ReadSample(const std::string& name) {
  const LoadOptions options = {
      .read = {.warn = [](std::string_view warning) { ADD_FAILURE() << warning; }}};
  Module module = LoadModuleFile("testdata/producers/" + name + ".bc", options).value();
  EXPECT_EQ(Verify(module), absl::OkStatus());
  const Module copy = LoadModule(Input::Own(WriteModule(module).value()), options).value();
  EXPECT_EQ(copy.dialect().version, module.dialect().version);
  EXPECT_EQ(PrintModule(copy).value(), PrintModule(module).value());
  return module;
}

// Old assembly spells debug info otherwise. These are the parts that the printer leaves alone: the
// instructions in order, and the names, lines and sizes of nodes in any order.
struct Excerpts {
  explicit Excerpts(const std::string& text) {
    const std::regex numbers(R"([!#]\d+|!DIExpression\(.*?\))");
    const std::regex field(R"(\b(name|line|size|offset): [^,)]+)");
    for (const absl::string_view view : absl::StrSplit(text, '\n')) {
      const std::string line(view);
      if (line.starts_with("  ")) code.push_back(std::regex_replace(line, numbers, ""));
      if (!line.starts_with('!')) continue;
      fields.insert(fields.end(), std::sregex_token_iterator(line.begin(), line.end(), field), {});
    }
  }

  std::vector<std::string> code;
  std::vector<std::string> fields;
};

class OldProducersTest : public ::testing::TestWithParam<LlvmVersion> {};

TEST_P(OldProducersTest, ReadsWhatLlvmWrote) {
  const LlvmVersion version = GetParam();
  std::string name = absl::StrCat("llvm_", MajorOf(version));
  if (MinorOf(version) != 0) absl::StrAppend(&name, ".", MinorOf(version));
  const Module module = ReadSample(name);
  EXPECT_EQ(module.dialect().version, version);
  const Excerpts ours(PrintModule(module).value());
  const Excerpts theirs(
      std::string(Input::FromFile("testdata/producers/" + name + ".ll").value().bytes()));
  EXPECT_THAT(theirs.code, ::testing::Contains(::testing::HasSubstr("landingpad")));
  EXPECT_THAT(theirs.fields, ::testing::Contains("name: \"Total\""));
  EXPECT_EQ(ours.code, theirs.code);
  EXPECT_THAT(ours.fields, ::testing::UnorderedElementsAreArray(theirs.fields));
}

INSTANTIATE_TEST_SUITE_P(Llvm, OldProducersTest,
                         ::testing::Values(Llvm(3, 8), Llvm(3, 9), Llvm(4), Llvm(8), Llvm(9),
                                           Llvm(10), Llvm(11), Llvm(12)));

TEST(ZigTest, ReadsWhatZigWrote) {
  const std::string text = PrintModule(ReadSample("zig")).value();
  EXPECT_THAT(text, ::testing::HasSubstr("i64 1024, label"));
  EXPECT_THAT(text, ::testing::HasSubstr("i128 18446744073709551615"));
  EXPECT_THAT(text, ::testing::HasSubstr("{ float -1.250000e+00, i7 3,"));
  EXPECT_THAT(text, ::testing::HasSubstr(R"(!DILocalVariable(name: "sum")"));
}

}  // namespace
}  // namespace cfgkit
