// What the names and numbers of one scope stand for.

#ifndef BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_
#define BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_

#include <charconv>
#include <cstdint>
#include <string_view>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/lexer.h"

namespace cfgkit::parse {

// The name that the model keeps: empty for a numbered thing.
inline std::string_view NameOf(const Token& name) { return name.numbered ? "" : name.text; }

// `T` is an id, whose default value stands for a name that is not known.
template <typename T>
class SymbolTable {
 public:
  // The reference lasts until the next call.
  T& operator[](const Token& name) {
    uint64_t number = 0;
    return IsNumber(name, number) ? numbered_[number] : named_[name.text];
  }

  // The same, for a name that is being defined. An empty one takes the next number.
  T& ForDefinition(const Token& name) {
    uint64_t number = next_number_;
    if (!name.text.empty() && !IsNumber(name, number)) return named_[name.text];
    next_number_ = number + 1;
    return numbered_[number];
  }

  void Define(Lexer& in, const Token& name, T value) {
    T& entry = ForDefinition(name);
    if (entry) in.FailOn(name, "is defined twice");
    entry = value;
  }

  T Resolve(Lexer& in, const Token& name) {
    const T value = (*this)[name];
    if (!value) in.FailOn(name, "is not defined");
    return value;
  }

  void Clear() {
    named_.clear();
    numbered_.clear();
    next_number_ = 0;
  }

 private:
  static bool IsNumber(const Token& name, uint64_t& number) {
    const char* digits = name.text.data();
    return name.numbered &&
           std::from_chars(digits, digits + name.text.size(), number).ec == std::errc();
  }

  absl::flat_hash_map<std::string_view, T> named_;
  absl::flat_hash_map<uint64_t, T> numbered_;
  uint64_t next_number_ = 0;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_
