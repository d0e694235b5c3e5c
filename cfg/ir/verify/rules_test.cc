// Runs the tables in testdata/verifier. A table is some assembly with the holes `$1`, `$2`..., and
// then rows that fill them:
//
//   | first filling | second filling | part of the message, or "valid"
//
// A filling of `-` is empty. Without assembly, the one filling is the whole module. A blank line
// ends a table, and a line that starts with `#` is a comment.

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "bitcode/assembly/parser.h"
#include "cfg/ir/verifier.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

void CheckRow(std::string text, const std::string& row) {
  std::vector<std::string> cells = absl::StrSplit(row.substr(2), " | ");
  for (std::string& cell : cells) absl::StripAsciiWhitespace(&cell);
  for (size_t hole = 1; hole < cells.size(); ++hole) {
    const std::string& filling = cells[hole - 1];
    absl::StrReplaceAll({{absl::StrCat("$", hole), filling == "-" ? "" : filling}}, &text);
  }
  const absl::StatusOr<Module> module = ParseAssembly(text, {.verify = false});
  ASSERT_TRUE(module.ok()) << module.status();
  const std::string message(Verify(*module).message());
  if (cells.back() == "valid") {
    EXPECT_EQ(message, "");
  } else {
    EXPECT_THAT(message, ::testing::HasSubstr(cells.back()));
  }
}

TEST(VerifierRulesTest, EachRowOfTheTablesGetsItsVerdict) {
  int rows = 0;
  for (const auto& entry : std::filesystem::directory_iterator("testdata/verifier")) {
    std::ifstream file(entry.path());
    std::string form;
    int number = 1;
    for (std::string line; std::getline(file, line); ++number) {
      if (line.starts_with('|')) {
        const ::testing::ScopedTrace trace(entry.path().c_str(), number, line);
        CheckRow(form.empty() ? "$1" : form, line);
        ++rows;
      } else if (line.empty()) {
        form.clear();
      } else if (!line.starts_with('#')) {
        form += line + "\n";
      }
    }
  }
  EXPECT_GT(rows, 0);
}

}  // namespace
}  // namespace cfgkit
