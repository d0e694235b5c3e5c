#include "bitcode/assembly/parse/symbol_table.h"

#include <charconv>

namespace cfgkit::parse {
namespace {

bool IsNumbered(const Token& name, uint64_t& number) {
  const char* digits = name.text.data();
  return name.numbered &&
         std::from_chars(digits, digits + name.text.size(), number).ec == std::errc();
}

}  // namespace

uint32_t SymbolIndex::Of(const Token& name) {
  uint64_t number = 0;
  return IsNumbered(name, number) ? OfNumber(number) : OfText(name.text);
}

uint32_t SymbolIndex::OfValueDefinition(const Token& name) {
  uint64_t number = next_number_;
  if (!name.text.empty() && !IsNumbered(name, number)) return OfText(name.text);
  next_number_ = number + 1;
  return OfNumber(number);
}

void SymbolIndex::Clear() {
  named_.clear();
  numbered_.clear();
  next_number_ = 0;
}

}  // namespace cfgkit::parse
