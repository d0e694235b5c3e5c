#include "tools/cli/analyze/report.h"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tools/view/dot.h"

namespace cfgkit::cli {

std::string Label::Spell() const {
  return module.empty() ? name.Spell(sigil) : view::Printable(module) + ":" + name.Spell(sigil);
}

// A writer takes one value, so the rows are the items of a list that nobody sees.
Report::Report(bool as_json) {
  if (as_json) json_.emplace().BeginArray().Take();
}

Report& Report::Open(std::string_view key, Level level) {
  if (!json_) {
    StartLine(key, level);
  } else if (level == Level::kList) {
    json_->Key(key).BeginArray();
  } else {
    json_->Key(key).BeginObject();
  }
  levels_.push_back(level);
  return *this;
}

Report& Report::OpenRow(std::string_view key, const Label& subject) {
  return OpenRow(key, json_ ? subject.name.Plain() : subject.Spell());
}

Report& Report::OpenRow(std::string_view key, std::string_view phrase) {
  if (json_) {
    json_->BeginObject().Key(key).String(phrase);
  } else {
    StartLine(phrase, Level::kObject);
  }
  levels_.push_back(Level::kObject);
  return *this;
}

void Report::Close() {
  const Level level = levels_.back();
  levels_.pop_back();
  if (!json_) {
    if (std::exchange(list_is_empty_, false)) AddToLine("none");
    if (levels_.empty()) text_ += '\n';
  } else if (level == Level::kList) {
    json_->EndArray();
  } else {
    json_->EndObject();
  }
}

Report& Report::Field(std::string_view key, const std::optional<Label>& label) {
  if (label) return Word(key, json_ ? label->name.Plain() : label->Spell());
  if (json_) json_->Key(key).Null();
  return *this;
}

Report& Report::Field(std::string_view key, std::span<const Label> labels) {
  if (json_) {
    json_->Key(key).BeginArray();
    for (const Label& label : labels) json_->String(label.name.Plain());
    json_->EndArray();
  } else if (!labels.empty()) {
    AddToLine(key);
    for (const Label& label : labels) text_.append(" ").append(label.Spell());
  }
  return *this;
}

Report& Report::Word(std::string_view key, std::string_view word) {
  if (!json_) return AddToLine(key, word);
  json_->Key(key).String(word);
  return *this;
}

Report& Report::Number(std::string_view key, int64_t number) {
  if (!json_) return AddToLine(key, std::to_string(number));
  json_->Key(key).Number(number);
  return *this;
}

Report& Report::Flag(std::string_view key, bool value) { return Choice(key, value, ""); }

Report& Report::Choice(std::string_view key, bool value, std::string_view opposite) {
  if (!json_) return AddToLine(value ? key : opposite);
  json_->Key(key).Bool(value);
  return *this;
}

Report& Report::Phrase(std::string_view key, std::string_view phrase) {
  return json_ ? Word(key, phrase) : AddToLine("", phrase);
}

Report& Report::Text(std::string_view key, std::string_view text) {
  return json_ ? Word(key, text) : AddToLine(key, view::Printable(text));
}

Report& Report::Place(const SourceLocation& place) {
  if (place.line == 0) return Field("file", std::nullopt).Field("line", std::nullopt);
  if (json_) return Word("file", place.file).Number("line", place.line);
  return Text("at", std::string(place.file) + ":" + std::to_string(place.line));
}

Report& Report::PlaceOnNewLine(const SourceLocation& place) {
  if (json_ || place.line == 0) return Place(place);
  StartLine("at " + view::Printable(place.file) + ":" + std::to_string(place.line), Level::kObject);
  return *this;
}

Report& Report::IdsInJson(std::string_view key, std::span<const ProgramFunctionId> ids) {
  if (!json_) return *this;
  json_->Key(key).BeginArray();
  for (const ProgramFunctionId id : ids) json_->Number(id.index());
  json_->EndArray();
  return *this;
}

std::string Report::TakeRow() {
  if (!json_) return std::exchange(text_, {});
  std::string row = json_->Take();
  if (row.starts_with(',')) row.erase(0, 1);
  return row;
}

void Report::StartLine(std::string_view heading, Level level) {
  if (!levels_.empty()) text_.append("\n").append(2 * levels_.size(), ' ');
  text_ += heading;
  line_has_fields_ = false;
  list_is_empty_ = level == Level::kList;
}

Report& Report::AddToLine(std::string_view key, std::string_view value) {
  if (key.empty() && value.empty()) return *this;
  text_ += std::exchange(line_has_fields_, true) ? "; " : ": ";
  std::ranges::replace_copy(key, std::back_inserter(text_), '_', ' ');
  if (!key.empty() && !value.empty()) text_ += ' ';
  text_ += value;
  return *this;
}

}  // namespace cfgkit::cli
