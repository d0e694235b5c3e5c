#include "bitcode/assembly/parse/numbers.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "bitcode/assembly/wide_integers.h"

namespace cfgkit::parse {
namespace {

// Conversion from decimal takes quadratic time. This is enough for 2^17 bits.
constexpr size_t kMaxDigits = 40000;
constexpr size_t kHexDigitsPerWord = 16;

absl::Status Problem(const std::string& problem) { return absl::InvalidArgumentError(problem); }

constexpr uint64_t LowBits(int count) { return count >= 64 ? ~uint64_t{0} : (1ULL << count) - 1; }

std::optional<uint64_t> ToWord(std::string_view digits, int base) {
  uint64_t word = 0;
  const auto [end, error] =
      std::from_chars(digits.data(), digits.data() + digits.size(), word, base);
  const bool is_whole = error == std::errc() && end == digits.data() + digits.size();
  return is_whole ? std::optional(word) : std::nullopt;
}

// As few words as the value needs, and at least one.
std::optional<Words> DecimalMagnitude(std::string_view digits) {
  constexpr size_t kDigitsAtOnce = 15;
  Words words = {0};
  do {
    const std::string_view chunk = digits.substr(0, kDigitsAtOnce);
    digits.remove_prefix(chunk.size());
    std::optional<uint64_t> carry = ToWord(chunk, 10);
    if (!carry) return std::nullopt;
    uint64_t scale = 1;
    for (size_t i = 0; i < chunk.size(); ++i) scale *= 10;
    for (uint64_t& word : words) {
      const __uint128_t product = static_cast<__uint128_t>(word) * scale + *carry;
      word = static_cast<uint64_t>(product);
      carry = static_cast<uint64_t>(product >> 64);
    }
    if (*carry != 0) words.push_back(*carry);
  } while (!digits.empty());
  return words;
}

// The same in linear time.
std::optional<Words> HexMagnitude(std::string_view digits) {
  Words words;
  do {
    const size_t start = digits.size() - std::min(digits.size(), kHexDigitsPerWord);
    const std::optional<uint64_t> word = ToWord(digits.substr(start), 16);
    if (!word) return std::nullopt;
    words.push_back(*word);
    digits = digits.substr(0, start);
  } while (!digits.empty());
  while (words.size() > 1 && words.back() == 0) words.pop_back();
  return words;
}

}  // namespace

absl::StatusOr<Words> IntegerWords(std::string_view text, uint32_t bits) {
  const bool signed_hex = text.starts_with("s0x");
  const bool hex = signed_hex || text.starts_with("u0x");
  const bool negative = text.starts_with('-');
  if (!hex && text.size() > kMaxDigits) {
    return Problem("has more than " + std::to_string(kMaxDigits) + " digits");
  }
  std::optional<Words> words =
      hex ? HexMagnitude(text.substr(3)) : DecimalMagnitude(text.substr(negative ? 1 : 0));
  if (!words) return Problem("is not an integer");

  // The highest bit that is set is the sign of an `s0x` number.
  const bool sign_extends = signed_hex && words->back() != 0;
  if (sign_extends) words->back() |= ~LowBits(std::bit_width(words->back()));
  words->resize(assembly::WordsFor(bits), sign_extends ? ~uint64_t{0} : 0);
  if (negative) assembly::Negate(*words);
  words->back() &= LowBits(static_cast<int>((bits - 1) % 64 + 1));
  return *std::move(words);
}

}  // namespace cfgkit::parse
