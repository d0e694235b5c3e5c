#include "tools/cli/json_writer.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "rapidjson/encodings.h"
#include "rapidjson/memorystream.h"
#include "rapidjson/stringbuffer.h"
#include "rapidjson/writer.h"

namespace cfgkit::cli {

struct JsonWriter::State {
  rapidjson::StringBuffer text;
  rapidjson::Writer<rapidjson::StringBuffer> writer{text};
  rapidjson::StringBuffer valid_utf8;
};

JsonWriter::JsonWriter() : state_(std::make_unique<State>()) {}
JsonWriter::~JsonWriter() = default;

JsonWriter& JsonWriter::BeginObject() {
  state_->writer.StartObject();
  return *this;
}

JsonWriter& JsonWriter::EndObject() {
  state_->writer.EndObject();
  return *this;
}

JsonWriter& JsonWriter::BeginArray() {
  state_->writer.StartArray();
  return *this;
}

JsonWriter& JsonWriter::EndArray() {
  state_->writer.EndArray();
  return *this;
}

JsonWriter& JsonWriter::BeginObjectOnNewLine() {
  BeginObject();  // With any comma, which stays on the old line.
  state_->text.Pop(1);
  state_->text.Put('\n');
  state_->text.Put('{');
  return *this;
}

JsonWriter& JsonWriter::EndArrayOnNewLine() {
  state_->text.Put('\n');
  return EndArray();
}

JsonWriter& JsonWriter::Number(int64_t number) {
  state_->writer.Int64(number);
  return *this;
}

JsonWriter& JsonWriter::Bool(bool value) {
  state_->writer.Bool(value);
  return *this;
}

JsonWriter& JsonWriter::Null() {
  state_->writer.Null();
  return *this;
}

JsonWriter& JsonWriter::String(std::string_view text) {
  rapidjson::StringBuffer& valid = state_->valid_utf8;
  valid.Clear();
  while (!text.empty()) {
    rapidjson::MemoryStream rest(text.data(), text.size());
    unsigned code_point = 0;
    const bool decoded = rapidjson::UTF8<>::Decode(rest, &code_point);
    rapidjson::UTF8<>::Encode(valid, decoded ? code_point : static_cast<uint8_t>(text.front()));
    text.remove_prefix(decoded ? rest.Tell() : 1);
  }
  state_->writer.String(valid.GetString(), valid.GetSize());
  return *this;
}

std::string JsonWriter::Take() {
  std::string text(state_->text.GetString(), state_->text.GetSize());
  state_->text.Clear();
  if (state_->writer.IsComplete()) text += '\n';
  return text;
}

}  // namespace cfgkit::cli
