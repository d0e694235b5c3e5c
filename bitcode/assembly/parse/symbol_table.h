// What the names and numbers of one scope stand for.

#ifndef BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_
#define BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "bitcode/assembly/parse/lexer.h"

namespace cfgkit::parse {

// The name that the model keeps: empty for a numbered thing.
inline std::string_view NameOf(const Token& name) { return name.numbered ? "" : name.text; }

// Numbers the names of one scope from 0, in the order in which they are met.
class SymbolIndex {
 public:
  uint32_t Of(const Token& name);
  // The same, where a value or block is defined. Only there does an empty name take the next
  // number.
  uint32_t OfValueDefinition(const Token& name);
  void Clear();

 private:
  uint32_t size() const { return named_.size() + numbered_.size(); }
  uint32_t OfText(std::string_view text) { return named_.try_emplace(text, size()).first->second; }
  uint32_t OfNumber(uint64_t number) { return numbered_.try_emplace(number, size()).first->second; }

  absl::flat_hash_map<std::string_view, uint32_t> named_;
  absl::flat_hash_map<uint64_t, uint32_t> numbered_;
  uint64_t next_number_ = 0;
};

// `T` is an id, whose default value stands for a name that is not known.
template <typename T>
class SymbolTable {
 public:
  // The reference lasts until the next call.
  T& operator[](const Token& name) { return Entry(index_.Of(name)); }
  T& ForValueDefinition(const Token& name) { return Entry(index_.OfValueDefinition(name)); }

  void Define(Lexer& in, const Token& name, T value) { Fill((*this)[name], in, name, value); }
  void DefineValue(Lexer& in, const Token& name, T value) {
    Fill(ForValueDefinition(name), in, name, value);
  }

  T Resolve(Lexer& in, const Token& name) {
    const T value = (*this)[name];
    if (!value) in.FailOn(name, "is not defined");
    return value;
  }

  void Clear() {
    index_.Clear();
    entries_.clear();
  }

 private:
  static void Fill(T& entry, Lexer& in, const Token& name, T value) {
    if (entry) in.FailOn(name, "is defined twice");
    entry = value;
  }

  T& Entry(uint32_t index) {
    return index < entries_.size() ? entries_[index] : entries_.emplace_back();
  }

  SymbolIndex index_;
  std::vector<T> entries_;
};

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_SYMBOL_TABLE_H_
