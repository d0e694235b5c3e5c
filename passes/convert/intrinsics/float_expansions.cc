#include <array>
#include <string>
#include <vector>

#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace float_expansions {
namespace {

using enum Opcode;
using enum Predicate;

// Where the fields of a floating-point type lie.
struct Format {
  explicit Format(const Type& type) : sign(type.bits - 1) {
    const uint32_t exponent_bits = type.kind == TypeKind::kHalf     ? 5
                                   : type.bits <= 32                ? 8
                                   : type.kind == TypeKind::kDouble ? 11
                                                                    : 15;
    exponent = sign - exponent_bits;
    fraction_bits = type.kind == TypeKind::kX86Fp80 ? exponent - 1 : exponent;
    all_ones = (uint64_t{1} << exponent_bits) - 1;
  }
  bool has_integer_bit() const { return fraction_bits != exponent; }

  uint32_t sign;
  uint32_t exponent;
  uint32_t fraction_bits;
  uint64_t all_ones;  // The exponent of infinity.
};

// The other types are a pair of doubles.
bool HasFormat(Emitter& out, ValueId value) {
  return out.ScalarOf(out.TypeOf(value)).kind != TypeKind::kPpcFp128;
}

// Infinity, if it is too large.
ValueId PowerOfTwo(Emitter& out, TypeId type, uint32_t power, bool is_negative) {
  const Format format(out.ScalarOf(type));
  uint64_t top = std::min(format.all_ones / 2 + power, format.all_ones);
  if (is_negative) top |= format.all_ones + 1;
  return out.Shifted(type, format.has_integer_bit() ? top << 1 | 1 : top, format.fraction_bits);
}

Expanded Extreme(Emitter& out, const IntrinsicCall& call) {
  const auto emit = call.stem.ends_with("num") ? EmitNumberExtreme : EmitFloatExtreme;
  return emit(out, call.Has("max"), call[0], call[1]);
}

Expanded SaturatingCast(Emitter& out, const IntrinsicCall& call) {
  if (!HasFormat(out, call[0])) return std::nullopt;
  const bool is_signed = call.Has("fptosi");
  const uint32_t digits = out.ScalarOf(call.type).bits - (is_signed ? 1 : 0);
  const ValueId value = out.Stable(call[0]);
  const TypeId from = out.TypeOf(value);
  ValueId result = out.Cast(is_signed ? kFPToSI : kFPToUI, value, call.type);
  const auto clamp = [&](Predicate predicate, ValueId bound, ValueId limit) {
    result = out.Select(out.Compare(predicate, value, bound), limit, result);
  };
  clamp(kOge, PowerOfTwo(out, from, digits, false), out.Mask(call.type, 0, digits));
  if (is_signed) {
    clamp(kOle, PowerOfTwo(out, from, digits, true), out.Mask(call.type, digits, digits + 1));
  }
  clamp(is_signed ? kUno : kFUlt, out.Null(from), out.Null(call.type));
  return result;
}

// Each class but NaN is a range of magnitudes, with a bit for each sign.
Expanded Classify(Emitter& out, const IntrinsicCall& call) {
  const std::optional<uint64_t> classes = out.ir().AsInteger(call[1]);
  if (!classes || !HasFormat(out, call[0])) return std::nullopt;
  const Format format(out.ScalarOf(out.TypeOf(call[0])));
  const ValueId bits = out.BitsOf(out.Stable(call[0]));
  const TypeId type = out.TypeOf(bits);
  const ValueId magnitude = out.Binary(kAnd, bits, out.Mask(type, 0, format.sign));
  const auto below = [&](ValueId bound) { return out.Compare(kUlt, magnitude, bound); };
  const auto between = [&](ValueId least, ValueId bound) {
    const ValueId is_above = out.Compare(kUge, magnitude, least);
    return out.Binary(kAnd, is_above, below(bound));
  };
  const ValueId infinity = out.Mask(type, format.fraction_bits, format.sign);
  const ValueId quiet = out.Mask(type, format.fraction_bits - 1, format.sign);
  const ValueId least_normal = out.Mask(type, format.exponent, format.exponent + 1);
  const ValueId integer_bit = out.Mask(type, format.fraction_bits, format.fraction_bits + 1);
  const auto has_integer_bit = [&] {
    return out.Compare(kNe, out.Binary(kAnd, bits, integer_bit), out.Null(type));
  };
  ValueId result;
  const auto admit = [&](ValueId test) { result = result ? out.Binary(kOr, result, test) : test; };
  const auto admit_signs = [&](uint64_t negative, uint64_t positive, auto make_test) {
    if ((*classes & (negative | positive)) == 0) return;
    const ValueId test = make_test();
    if ((*classes & negative) != 0 && (*classes & positive) != 0) return admit(test);
    const Predicate sign = (*classes & negative) != 0 ? kSlt : kSge;
    admit(out.Binary(kAnd, test, out.Compare(sign, bits, out.Null(type))));
  };
  const uint64_t nans = *classes & 3;
  if (nans == 3) admit(out.Compare(kUgt, magnitude, infinity));
  if (nans == 2) admit(out.Compare(kUge, magnitude, quiet));
  if (nans == 1) {
    const ValueId is_nan = out.Compare(kUgt, magnitude, infinity);
    admit(out.Binary(kAnd, is_nan, below(quiet)));
  }
  if (nans == 3 && format.has_integer_bit()) {  // So is a number whose integer bit is wrong.
    const ValueId has_no_exponent = below(least_normal);
    admit(out.Compare(kEq, has_no_exponent, has_integer_bit()));
  }
  admit_signs(0x004, 0x200, [&] { return out.Compare(kEq, magnitude, infinity); });
  admit_signs(0x008, 0x100, [&] {
    const InstId test = between(least_normal, out.Mask(type, format.exponent, format.sign));
    return format.has_integer_bit() ? out.Binary(kAnd, test, has_integer_bit()) : test;
  });
  admit_signs(0x010, 0x080, [&] { return between(out.Integer(type, 1), integer_bit); });
  admit_signs(0x020, 0x040, [&] { return out.Compare(kEq, magnitude, out.Null(type)); });
  return result ? result : out.Null(call.type);
}

// Calls the function of the C library that a back end would. If `by_pointer` is a type, the
// function takes a last argument through which it gives a second result of that type.
class LibraryCall {
 public:
  LibraryCall(Emitter& out, std::string_view name, TypeId by_pointer = {})
      : out_(out), name_(name), by_pointer_(by_pointer) {}

  // The two results are the first of `results`, which start as their types' `undef`.
  bool Emit(std::span<const ValueId> arguments, std::span<ValueId> results) {
    const std::string& triple = out_.module().header().triple;
    // A call in a funclet would need a bundle.
    const bool has_funclets =
        out_.ir().function().personality && triple.find("msvc") != std::string::npos;
    if (out_.conversion().gpu() != GpuTarget::kNone || has_funclets) return false;
    const TypeId type = out_.TypeOf(arguments[0]);
    if (!out_.types()[type].is_vector()) return EmitScalar(arguments, results);
    for (uint32_t lane = 0; lane < out_.LanesOf(type); ++lane) {
      std::vector<ValueId> scalars;
      for (const ValueId each : arguments) scalars.push_back(out_.Lane(each, lane));
      std::vector<ValueId> parts;
      for (const ValueId each : results) {
        parts.push_back(out_.Undef(out_.types().ScalarOf(out_.TypeOf(each))));
      }
      if (!EmitScalar(scalars, parts)) return false;
      for (size_t at = 0; at < parts.size(); ++at) {
        results[at] = out_.WithLane(results[at], parts[at], lane);
      }
    }
    return out_.LanesOf(type) != 0;
  }

 private:
  bool EmitScalar(std::span<const ValueId> given, std::span<ValueId> results) {
    const TypeId type = out_.TypeOf(given[0]);
    const TypeKind kind = out_.types()[type].kind;
    if (kind == TypeKind::kFp128 || kind == TypeKind::kPpcFp128) return false;
    const uint32_t width = out_.types()[type].bits;
    const TypeId wide = width < 32 ? PrimitiveType(TypeKind::kFloat) : type;
    const auto widened = [&](TypeId each) { return each == type ? wide : each; };
    std::vector<ValueId> arguments(given.begin(), given.end());
    for (ValueId& each : arguments) {
      if (wide != type && out_.TypeOf(each) == type) each = out_.Cast(kFPExt, each, wide);
    }
    if (by_pointer_) arguments.push_back(out_.ScratchSlot(widened(by_pointer_)));
    const std::string name = std::string(name_) + (width <= 32 ? "f" : width == 64 ? "" : "l");
    if (out_.ir().function().name == name) return false;
    const TypeId result = out_.TypeOf(results[0]);
    results[0] = out_.CallNamed(name, widened(result), arguments);
    if (!results[0]) return false;
    if (widened(result) != result) results[0] = out_.Cast(kFPTrunc, results[0], result);
    if (!by_pointer_) return true;
    const ValueId slot = arguments.back();
    results[1] = out_.Load(widened(by_pointer_), slot, out_.body().inst(slot.inst()).alignment());
    if (widened(by_pointer_) != by_pointer_) results[1] = out_.Cast(kFPTrunc, results[1], type);
    return true;
  }

  Emitter& out_;
  const std::string_view name_;
  const TypeId by_pointer_;
};

Expanded CallLibrary(Emitter& out, const IntrinsicCall& call) {
  const std::string& triple = out.module().header().triple;
  if (call.stem == "exp10" && triple.find("linux") == std::string::npos) return std::nullopt;
  if (call.stem == "ldexp" && out.WidthOf(call[1]) != 32) return std::nullopt;
  ValueId result = out.Undef(call.type);
  if (!LibraryCall(out, call.stem).Emit(call.arguments, {&result, 1})) return std::nullopt;
  return result;
}

ValueId Pair(Emitter& out, TypeId type, ValueId first, ValueId second) {
  return out.InsertValue(out.InsertValue(out.Undef(type), first, 0), second, 1);
}

Expanded CallLibraryForPair(Emitter& out, const IntrinsicCall& call) {
  const std::span<const TypeId> members = out.types()[call.type].members;
  const TypeId second = out.types().ScalarOf(members[1]);
  std::array results = {out.Undef(members[0]), out.Undef(members[1])};
  if (out.types()[second].is_integer() && second != kInt32Type) return std::nullopt;
  if (!LibraryCall(out, call.stem, second).Emit(call.arguments, results)) return std::nullopt;
  return Pair(out, call.type, results[0], results[1]);
}

Expanded SineAndCosine(Emitter& out, const IntrinsicCall& call) {
  const ValueId value = out.Stable(call[0]);
  const ValueId sine = out.CallOverload("llvm.sin", {value});
  return Pair(out, call.type, sine, out.CallOverload("llvm.cos", {value}));
}

ValueId Magnitude(Emitter& out, ValueId value) {
  const ValueId bits = out.BitsOf(value);
  const ValueId mask = out.Mask(out.TypeOf(bits), 0, out.WidthOf(bits) - 1);
  return out.Cast(kBitCast, out.Binary(kAnd, bits, mask), out.TypeOf(value));
}

Expanded ClearSign(Emitter& out, const IntrinsicCall& call) {
  if (!HasFormat(out, call[0])) return std::nullopt;
  return Magnitude(out, call[0]);
}

// From the power of two at which every number is whole, adding it rounds to nearest, ties to even.
Expanded RoundByAdding(Emitter& out, const IntrinsicCall& call) {
  if (!HasFormat(out, call[0]) || out.ir().FunctionHas(AttributeKind::kStrictFp))
    return std::nullopt;
  const ValueId value = out.Stable(call[0]);
  const ValueId magnitude = Magnitude(out, value);
  const ValueId whole =
      PowerOfTwo(out, call.type, Format(out.ScalarOf(call.type)).fraction_bits, false);
  const ValueId rounded = out.Binary(kFSub, out.Binary(kFAdd, magnitude, whole), whole);
  const ValueId with_sign = out.CallOverload("llvm.copysign", {rounded, value});
  return out.Select(out.Compare(kOlt, magnitude, whole), with_sign, value);
}

// Twice the fraction is exact, and its whole part says whether it is a half or more.
Expanded RoundAway(Emitter& out, const IntrinsicCall& call) {
  const ValueId value = out.Stable(call[0]);
  const ValueId whole = out.CallOverload("llvm.trunc", {value});
  const ValueId fraction = out.Binary(kFSub, value, whole);
  const ValueId step = out.CallOverload("llvm.trunc", {out.Binary(kFAdd, fraction, fraction)});
  const ValueId rounded = out.Binary(kFAdd, whole, step);
  return out.Select(out.Compare(kOeq, value, whole), value, rounded);
}

// Code without constrained operations rounds to nearest, ties to even.
Expanded RoundToEven(Emitter& out, const IntrinsicCall& call) {
  if (out.ir().FunctionHas(AttributeKind::kStrictFp)) return std::nullopt;
  if (out.conversion().is_for_libnvvm()) return RoundByAdding(out, call);
  return out.CallOverload("llvm.nearbyint", {call[0]});
}

// What does not fit gives some number, and never poison.
Expanded RoundToInteger(Emitter& out, const IntrinsicCall& call) {
  const IntrinsicCall rounding = {call.stem, out.TypeOf(call[0]), 0, call.arguments};
  Expanded rounded;
  if (out.conversion().is_for_libnvvm()) {
    rounded = call.Has("rint") ? RoundByAdding(out, rounding) : RoundAway(out, rounding);
  } else {
    rounded = out.CallOverload(call.Has("rint") ? "llvm.rint" : "llvm.round", {call[0]});
  }
  if (!rounded) return std::nullopt;
  return SaturatingCast(out, {"fptosi.sat", call.type, 0, {&*rounded, 1}});
}

constexpr std::string_view kTests = "Comparisons and `select`s";
constexpr std::string_view kLibrary = "A call of the C library, except on a GPU";
constexpr std::string_view kRounding = "`llvm.round` or `llvm.rint`, and a cast";

constexpr Expansion kRows[] = {
    {"maximum", Extreme, kTests, 17},
    {"minimum", Extreme, kTests, 17},
    {"maximumnum", Extreme, kTests, 22},
    {"minimumnum", Extreme, kTests, 22},
    {"fptosi.sat", SaturatingCast, kTests},
    {"fptoui.sat", SaturatingCast, kTests},
    {"is.fpclass", Classify, kTests},
    {"acos", CallLibrary, kLibrary},
    {"asin", CallLibrary, kLibrary},
    {"atan", CallLibrary, kLibrary},
    {"atan2", CallLibrary, kLibrary},
    {"cosh", CallLibrary, kLibrary},
    {"exp10", CallLibrary, kLibrary},
    {"frexp", CallLibraryForPair, kLibrary},
    {"ldexp", CallLibrary, kLibrary},
    {"modf", CallLibraryForPair, kLibrary},
    {"sinh", CallLibrary, kLibrary},
    {"tan", CallLibrary, kLibrary},
    {"tanh", CallLibrary, kLibrary},
    {"sincos", SineAndCosine, "`llvm.sin` and `llvm.cos`"},
    {"roundeven", RoundToEven, "`llvm.nearbyint`"},
    {"llrint", RoundToInteger, kRounding},
    {"llround", RoundToInteger, kRounding},
    {"lrint", RoundToInteger, kRounding},
    {"lround", RoundToInteger, kRounding},
};

constexpr Expansion kLibNvvmRows[] = {
    {"fabs", ClearSign, {}},  {"nearbyint", RoundByAdding, {}}, {"rint", RoundByAdding, {}},
    {"round", RoundAway, {}}, {"roundeven", RoundByAdding, {}},
};

}  // namespace
}  // namespace float_expansions

Expanded EmitFloatExtreme(Emitter& out, bool is_maximum, ValueId left, ValueId right) {
  if (!float_expansions::HasFormat(out, left)) return std::nullopt;
  left = out.Stable(left);
  right = out.Stable(right);
  // Equal numbers differ at most in the sign of a zero.
  const ValueId left_bits = out.BitsOf(left);
  const ValueId merged =
      out.Binary(is_maximum ? Opcode::kAnd : Opcode::kOr, left_bits, out.BitsOf(right));
  ValueId result = out.Cast(Opcode::kBitCast, merged, out.TypeOf(left));
  const auto prefer = [&](Predicate predicate, ValueId value) {
    result = out.Select(out.Compare(predicate, left, right), value, result);
  };
  prefer(Predicate::kOgt, is_maximum ? left : right);
  prefer(Predicate::kOlt, is_maximum ? right : left);
  prefer(Predicate::kUno, out.Binary(Opcode::kFAdd, left, right));
  return result;
}

Expanded EmitNumberExtreme(Emitter& out, bool is_maximum, ValueId left, ValueId right) {
  left = out.Stable(left);
  right = out.Stable(right);
  left = out.Select(out.Compare(Predicate::kUno, left, left), right, left);
  right = out.Select(out.Compare(Predicate::kUno, right, right), left, right);
  return EmitFloatExtreme(out, is_maximum, left, right);
}

std::span<const Expansion> FloatExpansions() { return float_expansions::kRows; }
std::span<const Expansion> LibNvvmExpansions() { return float_expansions::kLibNvvmRows; }

}  // namespace cfgkit::convert
