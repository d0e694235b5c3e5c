// One description of an analysis, which comes out as indented text or as JSON.

#ifndef TOOLS_CLI_ANALYZE_REPORT_H_
#define TOOLS_CLI_ANALYZE_REPORT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/analysis/program_calls.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/source_location.h"
#include "tools/cli/json_writer.h"

namespace cfgkit::cli {

// Text spells it as `dump` does, after any module and a colon. JSON has the name alone, unescaped.
struct Label {
  std::string Spell() const;

  std::string_view sigil;
  Name name;
  std::string_view module = {};
};

// Functions, each a row. In text, every group, list and row starts a line, on which its
// fields follow; so they must come before anything that is nested in it.
//
//   @f                          {"name": "f",
//     dom                         "dom": [
//       %loop: idom %entry          {"block": "loop", "idom": "entry"}]}
class Report {
 public:
  explicit Report(bool as_json);

  // A list holds rows. A row or a group holds fields, groups and lists.
  Report& OpenGroup(std::string_view key) { return Open(key, Level::kObject); }
  Report& OpenList(std::string_view key) { return Open(key, Level::kList); }
  Report& OpenRow(std::string_view key, const Label& subject);
  Report& OpenRow(std::string_view key, std::string_view phrase);
  void Close();

  // Text leaves out a field that is absent, empty or false.
  Report& Field(std::string_view key, const std::optional<Label>& label);
  Report& Field(std::string_view key, std::span<const Label> labels);
  Report& Word(std::string_view key, std::string_view word);
  Report& Number(std::string_view key, int64_t number);
  Report& Flag(std::string_view key, bool value);
  // Text has `key` if the value is true, and `opposite` if not.
  Report& Choice(std::string_view key, bool value, std::string_view opposite);
  // Text has the phrase without its key.
  Report& Phrase(std::string_view key, std::string_view phrase);

  // A word that may be any bytes.
  Report& Text(std::string_view key, std::string_view text);
  // Text has `at FILE:LINE` if the line is known. JSON has `file` and `line`, which may be null.
  Report& Place(const SourceLocation& place);
  Report& PlaceOnNewLine(const SourceLocation& place);
  Report& IdsInJson(std::string_view key, std::span<const ProgramFunctionId> ids);

  // The function's row that has just been closed.
  std::string TakeRow();

 private:
  enum class Level : uint8_t { kObject, kList };

  Report& Open(std::string_view key, Level level);
  void StartLine(std::string_view heading, Level level);
  Report& AddToLine(std::string_view key, std::string_view value = {});

  std::optional<JsonWriter> json_;
  std::vector<Level> levels_;
  std::string text_;
  bool line_has_fields_ = false;
  bool list_is_empty_ = false;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_REPORT_H_
