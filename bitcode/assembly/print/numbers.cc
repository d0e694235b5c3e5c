#include "bitcode/assembly/print/numbers.h"

#include <algorithm>
#include <ranges>
#include <string>
#include <vector>

#include "bitcode/assembly/wide_integers.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::assembly {
namespace {

// Conversion to decimal takes quadratic time.
constexpr size_t kMostDecimalWords = 64;

void DropLeadingZeros(std::vector<uint64_t>& words) {
  while (!words.empty() && words.back() == 0) words.pop_back();
}

void PrintDecimal(TextBuffer& out, std::vector<uint64_t> words) {
  std::string digits;
  do {
    uint64_t remainder = 0;
    for (uint64_t& word : std::views::reverse(words)) {
      const uint64_t high = remainder << 32 | word >> 32;
      const uint64_t low = (high % 10) << 32 | (word & UINT32_MAX);
      word = (high / 10) << 32 | low / 10;
      remainder = low % 10;
    }
    digits.push_back(static_cast<char>('0' + remainder));
    DropLeadingZeros(words);
  } while (!words.empty());
  std::ranges::reverse(digits);
  out << digits;
}

}  // namespace

void PrintWideInteger(TextBuffer& out, std::span<const uint64_t> words, uint64_t bits,
                      bool is_signed) {
  if (out.overflowed()) return;
  const size_t full_size = WordsFor(bits);
  std::vector<uint64_t> value(words.begin(), words.begin() + std::min(words.size(), full_size));
  std::vector<uint64_t> magnitude = value;
  bool negative = false;
  if (value.size() == full_size && !value.empty()) {
    const uint32_t top_bits = (bits - 1) % 64 + 1;
    const int64_t top = SignExtend(value.back(), top_bits);
    negative = is_signed && top < 0;
    value.back() = Truncate(value.back(), top_bits);
    magnitude.back() = negative ? top : value.back();
    if (negative) Negate(magnitude);
  }
  DropLeadingZeros(magnitude);
  if (magnitude.size() <= kMostDecimalWords) {
    if (negative) out << '-';
    PrintDecimal(out, std::move(magnitude));
    return;
  }
  out << "u0x";
  for (const uint64_t word : std::views::reverse(value)) out.Hex(word, 16);
}

void PrintFlags(TextBuffer& out, Opcode opcode, uint8_t flags) {
  if (flags == 0) return;
  for (const FlagInfo& flag : FlagsOf(InfoOf(opcode).flags)) {
    if ((flags & flag.bits) != flag.bits) continue;
    out << ' ' << flag.spelling;
    flags &= ~flag.bits;
  }
}

void PrintBitSet(TextBuffer& out, uint64_t bits, std::span<const Keyword> keywords,
                 std::string_view separator, std::string_view prefix) {
  Separator between(separator);
  for (const Keyword& keyword : keywords) {
    if (bits == 0) break;
    if (keyword.number == 0 || (bits & keyword.number) != keyword.number) continue;
    out << between << prefix << keyword.spelling;
    bits &= ~uint64_t{keyword.number};
  }
  if (bits != 0 || !between.used()) out << between << bits;
}

}  // namespace cfgkit::assembly
