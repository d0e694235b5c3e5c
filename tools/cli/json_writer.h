// Builds the JSON of a report.

#ifndef TOOLS_CLI_JSON_WRITER_H_
#define TOOLS_CLI_JSON_WRITER_H_

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace cfgkit::cli {

// Calls chain: `json.BeginObject().Key("blocks").Number(3).EndObject()`.
class JsonWriter {
 public:
  JsonWriter();
  ~JsonWriter();

  JsonWriter& BeginObject();
  JsonWriter& EndObject();
  JsonWriter& BeginArray();
  JsonWriter& EndArray();
  // For a list with an item on each line.
  JsonWriter& BeginObjectOnNewLine();
  JsonWriter& EndArrayOnNewLine();
  JsonWriter& Key(std::string_view key) { return String(key); }

  // Names may be any bytes. Each byte that is not part of valid UTF-8 is taken for Latin-1.
  JsonWriter& String(std::string_view text);
  JsonWriter& Number(int64_t number);
  JsonWriter& Bool(bool value);
  JsonWriter& Null();

  // The text since the last call, with a final newline once the outermost value is complete.
  std::string Take();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_JSON_WRITER_H_
