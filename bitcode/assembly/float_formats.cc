#include "bitcode/assembly/float_formats.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <compare>
#include <utility>
#include <vector>

#include "absl/strings/charconv.h"

namespace cfgkit::assembly {
namespace {

constexpr FloatFormat kFloatFormats[] = {
    {TypeKind::kHalf, 'H', 16, 5, 10},       {TypeKind::kBFloat, 'R', 16, 8, 7},
    {TypeKind::kFloat, '\0', 32, 8, 23},     {TypeKind::kDouble, '\0', 64, 11, 52},
    {TypeKind::kX86Fp80, 'K', 80, 15, 63},   {TypeKind::kFp128, 'L', 128, 15, 112},
    {TypeKind::kPpcFp128, 'M', 128, 11, 52},
};

// No type holds a number whose decimal exponent is beyond this.
constexpr int64_t kLargestDecimalExponent = 5000;

// An integer of any size, with only what long division needs.
class Natural {
 public:
  bool is_zero() const { return words_.empty(); }
  // Not of zero.
  int64_t bit_width() const {
    return 64 * (std::ssize(words_) - 1) + std::bit_width(words_.back());
  }

  void MultiplyAdd(uint64_t factor, uint64_t carry = 0) {
    for (uint64_t& word : words_) {
      const __uint128_t product = __uint128_t{word} * factor + carry;
      word = static_cast<uint64_t>(product);
      carry = static_cast<uint64_t>(product >> 64);
    }
    if (carry != 0) words_.push_back(carry);
  }

  void MultiplyByPower(uint64_t base, int64_t exponent) {
    while (exponent > 0) {
      uint64_t factor = 1;
      for (const uint64_t most = UINT64_MAX / base; exponent > 0 && factor <= most; --exponent) {
        factor *= base;
      }
      MultiplyAdd(factor);
    }
  }

  // `other` is no larger.
  void Subtract(const Natural& other) {
    bool borrow = false;
    for (size_t at = 0; at < words_.size(); ++at) {
      const uint64_t taken = at < other.words_.size() ? other.words_[at] : 0;
      const bool borrows = words_[at] < taken || (words_[at] == taken && borrow);
      words_[at] -= taken + (borrow ? 1 : 0);
      borrow = borrows;
    }
    while (!words_.empty() && words_.back() == 0) words_.pop_back();
  }

  std::strong_ordering operator<=>(const Natural& other) const {
    if (words_.size() != other.words_.size()) return words_.size() <=> other.words_.size();
    const auto [own, others] = std::mismatch(words_.rbegin(), words_.rend(), other.words_.rbegin());
    return own == words_.rend() ? std::strong_ordering::equal : *own <=> *others;
  }

 private:
  std::vector<uint64_t> words_;  // The low word first, and no zero last.
};

// `numerator / denominator * 2^exponent`
struct Ratio {
  Natural numerator;
  Natural denominator;
  int64_t exponent = 0;
};

// `text` has no sign.
std::optional<Ratio> ToRatio(std::string_view text) {
  const bool is_hex = text.starts_with("0x");
  const int base = is_hex ? 16 : 10;
  if (is_hex) text.remove_prefix(2);
  const std::string_view digits = text.substr(0, text.find_first_of(is_hex ? "pP" : "eE"));
  int32_t written_exponent = 0;
  if (digits.size() < text.size()) {
    text.remove_prefix(digits.size() + 1);
    if (text.starts_with('+')) text.remove_prefix(1);
    const auto [rest, error] =
        std::from_chars(text.data(), text.data() + text.size(), written_exponent);
    if (error != std::errc() || rest != text.data() + text.size()) return std::nullopt;
  } else if (is_hex) {
    return std::nullopt;
  }

  const size_t point = digits.find('.');
  if (point == 0 || point == std::string_view::npos) return std::nullopt;
  Ratio ratio;
  for (size_t at = 0; at < digits.size(); ++at) {
    if (at == point) continue;
    uint8_t digit = 0;
    if (std::from_chars(&digits[at], &digits[at] + 1, digit, base).ec != std::errc()) {
      return std::nullopt;
    }
    ratio.numerator.MultiplyAdd(base, digit);
  }
  const auto places = static_cast<int64_t>(digits.size() - point - 1);
  ratio.denominator.MultiplyAdd(1, 1);
  ratio.exponent = written_exponent - (is_hex ? 4 : 1) * places;
  if (is_hex || ratio.numerator.is_zero()) return ratio;
  if (std::abs(int64_t{written_exponent}) > kLargestDecimalExponent + std::ssize(digits)) {
    return std::nullopt;
  }
  (ratio.exponent < 0 ? ratio.denominator : ratio.numerator)
      .MultiplyByPower(5, std::abs(ratio.exponent));
  return ratio;
}

// `significand * 2^exponent`
struct Rounded {
  FloatBits significand = 0;
  int64_t exponent = 0;
};

// To `precision` bits, of which the last is worth at least `2^least_exponent`. Not of zero.
Rounded Round(Ratio ratio, int precision, int64_t least_exponent) {
  auto& [rest, divisor, exponent] = ratio;
  const int64_t excess = rest.bit_width() - divisor.bit_width();
  (excess < 0 ? rest : divisor).MultiplyByPower(2, std::abs(excess));
  exponent += excess;
  if (rest < divisor) {
    rest.MultiplyAdd(2);
    --exponent;
  }
  // Now `rest / divisor` is at least 1 and below 2.
  Rounded rounded = {.exponent = std::max(exponent + 1 - precision, least_exponent)};
  if (exponent + 1 < rounded.exponent) return rounded;
  for (; exponent >= rounded.exponent; --exponent) {
    const bool bit = rest >= divisor;
    if (bit) rest.Subtract(divisor);
    rounded.significand = rounded.significand << 1 | (bit ? 1 : 0);
    rest.MultiplyAdd(2);
  }
  const bool is_odd = (rounded.significand & 1) != 0;
  if (is_odd ? rest >= divisor : rest > divisor) ++rounded.significand;
  return rounded;
}

// The nearest double, and then what is left.
std::optional<FloatBits> ToDoublePair(bool negative, Rounded rounded) {
  const auto scale = static_cast<int>(rounded.exponent);
  const auto exact = static_cast<__int128_t>(negative ? -rounded.significand : rounded.significand);
  const auto nearest = static_cast<double>(exact);
  const double first = std::ldexp(nearest, scale);
  const double second =
      std::ldexp(static_cast<double>(exact - static_cast<__int128_t>(nearest)), scale);
  if (std::isinf(first)) return std::nullopt;
  return FloatBits{std::bit_cast<uint64_t>(second)} << 64 | std::bit_cast<uint64_t>(first);
}

// Most literals are floats or doubles in decimal, for which the library is much faster.
template <typename Float, typename Bits>
std::optional<FloatBits> RoundQuickly(std::string_view text) {
  if (text.find('.') == std::string_view::npos || text.find('x') != std::string_view::npos) {
    return std::nullopt;
  }
  Float value = 0;
  const auto [rest, error] = absl::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || rest != text.data() + text.size() || !std::isnormal(value))
    return std::nullopt;
  return std::bit_cast<Bits>(value);
}

}  // namespace

const FloatFormat& FloatFormat::Of(TypeKind kind) {
  return *std::ranges::find(kFloatFormats, kind, &FloatFormat::kind);
}

FloatBits FloatFormat::Join(FloatFields fields) const {
  FloatBits joined = (fields.negative ? 1U << exponent_bits : 0) | fields.exponent;
  if (kind == TypeKind::kX86Fp80) joined = joined << 1 | (fields.exponent != 0 ? 1 : 0);
  return joined << fraction_bits | fields.fraction;
}

std::optional<FloatFields> FloatFormat::Split(FloatBits joined) const {
  const FloatBits top = joined >> (fraction_bits + (kind == TypeKind::kX86Fp80 ? 1 : 0));
  const FloatFields fields = {(top >> exponent_bits & 1) != 0,
                              static_cast<uint32_t>(top) & largest_exponent(),
                              joined & LowFloatBits(fraction_bits)};
  return Join(fields) == joined ? std::optional(fields) : std::nullopt;
}

std::optional<FloatBits> RoundFloat(std::string_view text, const FloatFormat& format) {
  std::optional<FloatBits> quick;
  if (format.kind == TypeKind::kFloat) quick = RoundQuickly<float, uint32_t>(text);
  if (format.kind == TypeKind::kDouble) quick = RoundQuickly<double, uint64_t>(text);
  if (quick) return quick;

  const bool negative = text.starts_with('-');
  std::optional<Ratio> ratio = ToRatio(text.substr(negative || text.starts_with('+') ? 1 : 0));
  if (!ratio) return std::nullopt;
  if (ratio->numerator.is_zero()) return format.Join({.negative = negative});
  const bool is_pair = format.kind == TypeKind::kPpcFp128;
  const int least_exponent = 1 - format.bias() - format.fraction_bits;
  const Rounded rounded =
      Round(*std::move(ratio), (is_pair ? 2 : 1) * (format.fraction_bits + 1), least_exponent);
  if (rounded.significand == 0 || rounded.exponent > format.bias()) return std::nullopt;
  if (is_pair) return ToDoublePair(negative, rounded);
  // The leading one, if there is one, carries into the exponent.
  const auto exponent = static_cast<uint32_t>(rounded.exponent - least_exponent) +
                        static_cast<uint32_t>(rounded.significand >> format.fraction_bits);
  if (exponent >= format.largest_exponent()) return std::nullopt;
  return format.Join(
      {negative, exponent, rounded.significand & LowFloatBits(format.fraction_bits)});
}

}  // namespace cfgkit::assembly
