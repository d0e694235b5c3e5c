#include "bitcode/assembly/print/floats.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <iterator>
#include <optional>
#include <string_view>

#include "bitcode/assembly/float_formats.h"

namespace cfgkit::assembly {
namespace {

// ---- Before LLVM 23 ----

// In decimal if six places say it exactly.
void PrintDouble(TextBuffer& out, uint64_t bits) {
  constexpr int kPlaces = 6;
  if (const double value = std::bit_cast<double>(bits); std::isfinite(value)) {
    char text[24];
    char* end =
        std::to_chars(text, std::end(text), value, std::chars_format::scientific, kPlaces).ptr;
    double parsed = 0;
    if (std::from_chars(text, end, parsed).ec == std::errc() && parsed == value) {
      out << std::string_view(text, end - text);
      return;
    }
  }
  out << "0x";
  out.Hex(bits, (std::bit_width(bits) + 3) / 4);
}

// A conversion by the processor would change a signalling NaN.
uint64_t WidenFloat(uint32_t bits) {
  const float value = std::bit_cast<float>(bits);
  if (!std::isnan(value)) return std::bit_cast<uint64_t>(double{value});
  constexpr uint64_t kDoubleExponent = uint64_t{0x7FF} << 52;
  constexpr uint32_t kFloatFraction = (1U << 23) - 1;
  return uint64_t{bits >> 31} << 63 | kDoubleExponent |
         uint64_t{bits & kFloatFraction} << (52 - 23);
}

void PrintExactly(TextBuffer& out, const FloatFormat& format, uint64_t low, uint64_t high) {
  if (format.kind == TypeKind::kFloat)
    return PrintDouble(out, WidenFloat(static_cast<uint32_t>(low)));
  if (format.kind == TypeKind::kDouble) return PrintDouble(out, low);
  out << "0x" << format.letter;
  if (format.kind == TypeKind::kX86Fp80) out.Hex(high, 4);
  out.Hex(low, std::min(format.bits, 64) / 4);
  if (format.bits == 128) out.Hex(high, 16);
}

// ---- Since then ----

void PrintHexDigits(TextBuffer& out, FloatBits bits, int digits) {
  if (digits > 16) out.Hex(static_cast<uint64_t>(bits >> 64), digits - 16);
  out.Hex(static_cast<uint64_t>(bits), std::min(digits, 16));
}

// An infinity or NaN.
void PrintByName(TextBuffer& out, const FloatFormat& format, const FloatFields& fields) {
  out << (fields.negative ? '-' : '+');
  const FloatBits payload = fields.fraction & ~format.quiet_bit();
  if (payload == 0) {
    out << (fields.fraction == 0 ? "inf" : "qnan");
    return;
  }
  out << (payload == fields.fraction ? "snan(0x" : "nan(0x");
  int digits = 1;
  while (payload >> 4 * digits != 0) ++digits;
  PrintHexDigits(out, payload, digits);
  out << ')';
}

// Returns false, and prints nothing, unless six digits round to the same bits.
bool PrintRounded(TextBuffer& out, const FloatFormat& format, const FloatFields& fields) {
  constexpr int kPlaces = 5;
  const FloatBits leading_one = FloatBits{fields.exponent != 0} << format.fraction_bits;
  const int exponent = static_cast<int>(std::max(fields.exponent, 1U)) - format.bias();
  const double size = std::ldexp(static_cast<double>(leading_one | fields.fraction),
                                 exponent - format.fraction_bits);
  char buffer[24];
  const std::string_view text(
      buffer, std::to_chars(buffer, std::end(buffer), fields.negative ? -size : size,
                            std::chars_format::scientific, kPlaces)
                  .ptr);
  if (RoundFloat(text, format) != format.Join(fields)) return false;
  const size_t digits_end = text.find('e');
  out << text.substr(0, digits_end) << '0' << text.substr(digits_end);
  return true;
}

}  // namespace

void PrintFloat(TextBuffer& out, LlvmVersion version, TypeKind kind, uint64_t low, uint64_t high) {
  const FloatFormat& format = FloatFormat::Of(kind);
  if (version < kRoundedFloats) return PrintExactly(out, format, low, high);
  const FloatBits bits = FloatBits{high} << 64 | low;
  if (const std::optional<FloatFields> fields = format.Split(bits)) {
    if (fields->exponent != format.largest_exponent()) {
      if (PrintRounded(out, format, *fields)) return;
    } else if (kind != TypeKind::kPpcFp128 || fields->fraction == 0) {  // LLVM drops its payload.
      return PrintByName(out, format, *fields);
    }
  }
  out << "f0x";
  PrintHexDigits(out, bits, format.bits / 4);
}

}  // namespace cfgkit::assembly
