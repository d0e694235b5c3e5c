#include "bitcode/assembly/parse/floats.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/strings/charconv.h"
#include "bitcode/assembly/float_formats.h"
#include "bitcode/assembly/wide_integers.h"

namespace cfgkit::parse {
namespace {

using assembly::FloatBits;
using assembly::FloatFields;
using assembly::FloatFormat;
using assembly::LowFloatBits;

constexpr int kDoubleFractionBits = 52;
// Rounding takes quadratic time. The exact value of any fp128 is shorter.
constexpr size_t kMaxRoundedDigits = 20000;

// None unless the hexadecimal digits fit in `bits` bits. No digits are zero.
std::optional<FloatBits> FromHex(std::string_view digits, int bits) {
  FloatBits number = 0;
  for (const char& character : digits) {
    uint8_t digit = 0;
    const bool is_digit = std::from_chars(&character, &character + 1, digit, 16).ec == std::errc();
    if (!is_digit || number >> (bits - 4) != 0) return std::nullopt;
    number = number << 4 | digit;
  }
  return number;
}

// ---- The spellings of every release ----

// The bits of the same value in a format that is no wider than double; none if it has no such.
std::optional<FloatBits> Narrow(double value, const FloatFormat& format) {
  FloatFields fields = {.negative = std::signbit(value)};
  if (!std::isfinite(value)) {
    const FloatBits payload = std::bit_cast<uint64_t>(value) & LowFloatBits(kDoubleFractionBits);
    const int dropped = kDoubleFractionBits - format.fraction_bits;
    if ((payload & LowFloatBits(dropped)) != 0) return std::nullopt;
    return format.Join({fields.negative, format.largest_exponent(), payload >> dropped});
  }
  if (value == 0) return format.Join(fields);
  const int least_exponent = 1 - format.bias();
  const int exponent = std::max(std::ilogb(value), least_exponent);
  const double scaled = std::ldexp(std::abs(value), format.fraction_bits - exponent);
  if (scaled != std::floor(scaled) || exponent > format.bias()) return std::nullopt;
  const auto significand = static_cast<uint64_t>(scaled);
  if (significand >> format.fraction_bits != 0) fields.exponent = exponent + format.bias();
  fields.fraction = significand & LowFloatBits(format.fraction_bits);
  return format.Join(fields);
}

// `digits` follow `0xH`, `0xK` and so on. A wide type is spelt as two numbers, and the second may
// be short: the top 16 bits of an x86_fp80 come first, and the low word of a 128-bit type.
std::optional<FloatBits> FromLetteredHex(std::string_view digits, const FloatFormat& format) {
  if (format.bits <= 64) return FromHex(digits, format.bits);
  if (std::cmp_greater(digits.size(), format.bits / 4)) return std::nullopt;
  const bool high_first = format.kind == TypeKind::kX86Fp80;
  size_t first_size = (format.bits - 64) / 4;
  if (digits.size() < first_size) first_size = high_first ? digits.size() : 0;
  const std::optional<FloatBits> first = FromHex(digits.substr(0, first_size), 64);
  const std::optional<FloatBits> second = FromHex(digits.substr(first_size), 64);
  if (!first || !second) return std::nullopt;
  return high_first ? *first << 64 | *second : *second << 64 | *first;
}

std::optional<double> ToDouble(std::string_view text) {
  if (text.starts_with("0x")) {
    const std::optional<FloatBits> bits = FromHex(text.substr(2), 64);
    if (!bits || text.size() == 2) return std::nullopt;
    return std::bit_cast<double>(static_cast<uint64_t>(*bits));
  }
  if (text.find_first_of("xnN") != std::string_view::npos) return std::nullopt;
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const absl::from_chars_result result =
      absl::from_chars(text.data(), text.data() + text.size(), value);
  if (text.empty() || result.ptr != text.data() + text.size()) return std::nullopt;
  const bool overflowed = result.ec == std::errc::result_out_of_range && std::abs(value) > 1;
  return overflowed ? std::copysign(HUGE_VAL, value) : value;
}

std::optional<FloatBits> FromExactSpelling(std::string_view text, const FloatFormat& format) {
  if (text.size() > 3 && text.starts_with("0x") && text[2] == format.letter) {
    return FromLetteredHex(text.substr(3), format);
  }
  const std::optional<double> value = format.bits <= 64 ? ToDouble(text) : std::nullopt;
  return value ? Narrow(*value, format) : std::nullopt;
}

// ---- Those of LLVM 23 ----

// `+inf`, `-qnan`, `+nan(0x1)` or `-snan(0x2)`. A payload lacks the quiet bit.
std::optional<FloatBits> FromName(std::string_view text, const FloatFormat& format) {
  FloatFields fields = {text.starts_with('-'), format.largest_exponent()};
  if (!fields.negative && !text.starts_with('+')) return std::nullopt;
  text.remove_prefix(1);
  if (text == "inf") return format.Join(fields);
  if (text == "qnan") text = "nan(0x0)";
  const bool signals = text.starts_with('s');
  if (signals) text.remove_prefix(1);
  constexpr std::string_view kOpening = "nan(0x";
  if (!text.starts_with(kOpening) || !text.ends_with(')')) return std::nullopt;
  text = text.substr(kOpening.size(), text.size() - kOpening.size() - 1);
  const std::optional<FloatBits> payload = FromHex(text, 128);
  if (!payload || text.empty()) return std::nullopt;
  fields.fraction = (*payload & (format.quiet_bit() - 1)) | (signals ? 0 : format.quiet_bit());
  // It would otherwise be infinity.
  if (fields.fraction == 0) fields.fraction = format.quiet_bit() >> 1;
  return format.Join(fields);
}

std::optional<FloatBits> FromRoundedSpelling(std::string_view text, const FloatFormat& format) {
  if (text.starts_with("f0x")) {
    text.remove_prefix(3);
    return std::cmp_equal(text.size(), format.bits / 4) ? FromHex(text, format.bits) : std::nullopt;
  }
  const std::optional<FloatBits> named = FromName(text, format);
  return named || text.size() > kMaxRoundedDigits ? named : RoundFloat(text, format);
}

}  // namespace

Words FloatWords(Context& context, const Token& number, TypeKind kind) {
  const FloatFormat& format = FloatFormat::Of(kind);
  std::optional<FloatBits> bits = FromExactSpelling(number.text, format);
  if (!bits) {
    bits = FromRoundedSpelling(number.text, format);
    if (bits) context.Require(assembly::kRoundedFloats, number);
  }
  if (!bits) {
    context.in().FailOn(number, "is not a value of type " + std::string(InfoOf(kind).spelling));
    return {0};
  }
  Words words = {static_cast<uint64_t>(*bits), static_cast<uint64_t>(*bits >> 64)};
  words.resize(assembly::WordsFor(format.bits));
  return words;
}

}  // namespace cfgkit::parse
