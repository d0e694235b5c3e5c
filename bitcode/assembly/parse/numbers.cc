#include "bitcode/assembly/parse/numbers.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/charconv.h"

namespace cfgkit::parse {
namespace {

// Conversion from decimal takes quadratic time. This is enough for 2^17 bits.
constexpr size_t kMaxDigits = 40000;
constexpr size_t kHexDigitsPerWord = 16;
constexpr int kDoubleMantissaBits = 52;

struct FloatFormat {
  TypeKind kind;
  char letter;  // What follows `0x` when the digits are the type's own bits.
  int exponent_bits;
  int mantissa_bits;
};
constexpr FloatFormat kFloatFormats[] = {
    {TypeKind::kHalf, 'H', 5, 10},       {TypeKind::kBFloat, 'R', 8, 7},
    {TypeKind::kFloat, '\0', 8, 23},     {TypeKind::kDouble, '\0', 11, kDoubleMantissaBits},
    {TypeKind::kX86Fp80, 'K', 15, 64},   {TypeKind::kFp128, 'L', 15, 112},
    {TypeKind::kPpcFp128, 'M', 11, 116},
};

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

void Negate(Words& words) {
  bool carry = true;
  for (uint64_t& word : words) {
    word = ~word + (carry ? 1 : 0);
    carry = carry && word == 0;
  }
}

// The bits of the same value in a format that is no wider than double; none if it has no such.
std::optional<uint64_t> Narrow(double value, const FloatFormat& format) {
  const uint64_t sign =
      std::signbit(value) ? 1ULL << (format.exponent_bits + format.mantissa_bits) : 0;
  const uint64_t infinity = LowBits(format.exponent_bits) << format.mantissa_bits;
  if (!std::isfinite(value)) {
    const uint64_t payload = std::bit_cast<uint64_t>(value) & LowBits(kDoubleMantissaBits);
    const int dropped = kDoubleMantissaBits - format.mantissa_bits;
    if ((payload & LowBits(dropped)) != 0) return std::nullopt;
    return sign | infinity | payload >> dropped;
  }
  if (value == 0) return sign;
  const int least_exponent = 2 - (1 << (format.exponent_bits - 1));
  const int exponent = std::max(std::ilogb(value), least_exponent);
  const double significand = std::ldexp(std::abs(value), format.mantissa_bits - exponent);
  // The significand's leading one, if it has one, carries into the exponent.
  const uint64_t magnitude =
      (static_cast<uint64_t>(exponent - least_exponent) << format.mantissa_bits) +
      static_cast<uint64_t>(significand);
  if (significand != std::floor(significand) || magnitude >= infinity) return std::nullopt;
  return sign | magnitude;
}

// `digits` follow `0xH`, `0xK` and so on. A wide type is spelt as two numbers, and the second may
// be short: the top 16 bits of an x86_fp80 come first, and the low word of a 128-bit type.
std::optional<Words> RawFloat(std::string_view digits, const FloatFormat& format) {
  const int bits = 1 + format.exponent_bits + format.mantissa_bits;
  if (bits <= 64) {
    const std::optional<uint64_t> word = ToWord(digits, 16);
    return word && *word <= LowBits(bits) ? std::optional(Words{*word}) : std::nullopt;
  }
  if (digits.empty() || std::cmp_greater(digits.size(), bits / 4)) return std::nullopt;
  const bool high_first = format.kind == TypeKind::kX86Fp80;
  size_t first_size = std::min<size_t>(digits.size(), (bits - 64) / 4);
  if (!high_first && first_size < kHexDigitsPerWord) first_size = 0;
  const auto to_word = [](std::string_view part) { return part.empty() ? 0 : ToWord(part, 16); };
  const std::optional<uint64_t> first = to_word(digits.substr(0, first_size));
  const std::optional<uint64_t> second = to_word(digits.substr(first_size));
  if (!first || !second) return std::nullopt;
  return high_first ? Words{*second, *first} : Words{*first, *second};
}

std::optional<double> ToDouble(std::string_view text) {
  if (text.starts_with("0x")) {
    const std::optional<uint64_t> bits = ToWord(text.substr(2), 16);
    return bits ? std::optional(std::bit_cast<double>(*bits)) : std::nullopt;
  }
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const absl::from_chars_result result =
      absl::from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || result.ptr != text.data() + text.size()) return std::nullopt;
  const bool overflowed = result.ec == std::errc::result_out_of_range && std::abs(value) > 1;
  return overflowed ? std::copysign(HUGE_VAL, value) : value;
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
  words->resize(WordsFor(bits), sign_extends ? ~uint64_t{0} : 0);
  if (negative) Negate(*words);
  words->back() &= LowBits(static_cast<int>((bits - 1) % 64 + 1));
  return *std::move(words);
}

absl::StatusOr<Words> FloatWords(std::string_view text, TypeKind kind) {
  const FloatFormat& format = *std::ranges::find(kFloatFormats, kind, &FloatFormat::kind);
  std::optional<Words> words;
  if (text.size() > 2 && text.starts_with("0x") && text[2] == format.letter) {
    words = RawFloat(text.substr(3), format);
  } else if (format.mantissa_bits > kDoubleMantissaBits) {
    return Problem(std::string("must be written in hexadecimal, as 0x") + format.letter + "...");
  } else if (const std::optional<double> value = ToDouble(text)) {
    const std::optional<uint64_t> bits = Narrow(*value, format);
    if (!bits)
      return Problem("is not exactly a value of type " + std::string(InfoOf(kind).spelling));
    words = Words{*bits};
  }
  if (!words) return Problem("is not a number of type " + std::string(InfoOf(kind).spelling));
  return *std::move(words);
}

}  // namespace cfgkit::parse
