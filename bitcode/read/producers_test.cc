// Holds the reader against each clang's assembly for the module that it wrote as bitcode.

#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/load.h"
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

INSTANTIATE_TEST_SUITE_P(Clang, ProducersTest, ::testing::Range(13, 23),
                         ::testing::PrintToStringParamName());

}  // namespace
}  // namespace cfgkit
