// How floating-point types lay out their bits, and exact conversion of text to them.

#ifndef BITCODE_ASSEMBLY_FLOAT_FORMATS_H_
#define BITCODE_ASSEMBLY_FLOAT_FORMATS_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/types.h"

namespace cfgkit::assembly {

// From this release on, a decimal is rounded to its type, and `f0x` or a name spells other values.
inline constexpr LlvmVersion kRoundedFloats = Llvm(23);

using FloatBits = __uint128_t;

constexpr FloatBits LowFloatBits(int count) { return (FloatBits{1} << count) - 1; }

// The three fields of an IEEE number. A ppc_fp128 is a pair of doubles, and these are of the first.
struct FloatFields {
  bool negative = false;
  uint32_t exponent = 0;
  FloatBits fraction = 0;
};

struct FloatFormat {
  static const FloatFormat& Of(TypeKind kind);

  uint32_t largest_exponent() const { return (1U << exponent_bits) - 1; }  // Of infinity and NaN.
  int bias() const { return (1 << (exponent_bits - 1)) - 1; }
  FloatBits quiet_bit() const { return FloatBits{1} << (fraction_bits - 1); }

  FloatBits Join(FloatFields fields) const;
  // None if `Join` cannot give these bits.
  std::optional<FloatFields> Split(FloatBits joined) const;

  TypeKind kind;
  char letter;  // What follows `0x` when the digits are the type's own bits.
  int bits;
  int exponent_bits;
  int fraction_bits;  // Without the leading one, which an x86_fp80 stores too.
};

// The nearest value to `1.5e-3` or `-0x1.8p3`, or of two the even one. None if the text is neither
// form, or if a number other than zero would become zero or infinite.
std::optional<FloatBits> RoundFloat(std::string_view text, const FloatFormat& format);

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_FLOAT_FORMATS_H_
