#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace integer_expansions {
namespace {

using enum Opcode;
using enum Predicate;

bool IsSigned(const IntrinsicCall& call) { return call.stem[0] == 's'; }

ValueId IsNegative(Emitter& out, ValueId value) {
  return out.Compare(kSlt, value, out.Null(out.TypeOf(value)));
}

// The least signed number if `value` is negative, and else the greatest.
ValueId LimitToward(Emitter& out, ValueId value) {
  const TypeId type = out.TypeOf(value);
  const uint32_t sign = out.WidthOf(value) - 1;
  return out.Binary(kXor, out.Binary(kAShr, value, out.Integer(type, sign)),
                    out.Mask(type, 0, sign));
}

Expanded Extreme(Emitter& out, const IntrinsicCall& call) {
  const bool is_max = call.Has("max");
  const Predicate keeps_left = IsSigned(call) ? (is_max ? kSgt : kSlt) : (is_max ? kUgt : kUlt);
  return EmitIntegerExtreme(out, keeps_left, call[0], call[1]);
}

Expanded Absolute(Emitter& out, const IntrinsicCall& call) {
  const ValueId value = out.Stable(call[0]);
  const ValueId negated = out.Binary(kSub, out.Null(call.type), value);
  return out.Select(IsNegative(out, value), negated, value);
}

Expanded ThreeWay(Emitter& out, const IntrinsicCall& call) {
  const ValueId left = out.Stable(call[0]);
  const ValueId right = out.Stable(call[1]);
  const ValueId is_less = out.Compare(IsSigned(call) ? kSlt : kUlt, left, right);
  const ValueId differs = out.Cast(kZExt, out.Compare(kNe, left, right), call.type);
  return out.Select(is_less, out.AllOnes(call.type), differs);
}

Expanded Saturating(Emitter& out, const IntrinsicCall& call) {
  const bool adds = call.Has("add");
  const ValueId left = out.Stable(call[0]);
  const ValueId right = out.Stable(call[1]);
  const ValueId wrapped = out.Binary(adds ? kAdd : kSub, left, right);
  if (!IsSigned(call)) {
    const ValueId overflows = out.Compare(adds ? kUlt : kUgt, wrapped, left);
    return out.Select(overflows, adds ? out.AllOnes(call.type) : out.Null(call.type), wrapped);
  }
  // It has overflowed if it moved the other way than the sign of `right` says.
  const ValueId moved = out.Compare(adds ? kSlt : kSgt, wrapped, left);
  const ValueId overflows = out.Binary(kXor, moved, IsNegative(out, right));
  return out.Select(overflows, LimitToward(out, left), wrapped);
}

Expanded SaturatingShift(Emitter& out, const IntrinsicCall& call) {
  const ValueId value = out.Stable(call[0]);
  const ValueId amount = out.Stable(call[1]);
  const ValueId shifted = out.Binary(kShl, value, amount);
  const ValueId restored = out.Binary(IsSigned(call) ? kAShr : kLShr, shifted, amount);
  const ValueId fits = out.Compare(kEq, restored, value);
  return out.Select(fits, shifted,
                    IsSigned(call) ? LimitToward(out, value) : out.AllOnes(call.type));
}

Expanded FunnelShift(Emitter& out, const IntrinsicCall& call) {
  const bool is_left = call.stem == "fshl";
  const uint32_t width = out.WidthOf(call[0]);
  const ValueId kept = call[is_left ? 0 : 1];
  const ValueId entering = call[is_left ? 1 : 0];
  const Opcode forward = is_left ? kShl : kLShr;
  const Opcode back = is_left ? kLShr : kShl;
  const auto number = [&](uint64_t value) { return out.Integer(call.type, value); };
  const std::optional<uint64_t> known = out.ir().AsInteger(call[2]);
  if (width == 1 || (known && *known % width == 0)) return kept;
  if (known) {
    const ValueId part = out.Binary(forward, kept, number(*known % width));
    return out.Binary(kOr, part, out.Binary(back, entering, number(width - *known % width)));
  }
  const ValueId amount = out.Binary(kURem, out.Stable(call[2]), number(width));
  const ValueId part = out.Binary(forward, kept, amount);
  // In two steps, since a shift by the whole width is poison.
  const ValueId rest = out.Binary(kSub, number(width - 1), amount);
  return out.Binary(kOr, part, out.Binary(back, out.Binary(back, entering, number(1)), rest));
}

Expanded CarrylessProduct(Emitter& out, const IntrinsicCall& call) {
  constexpr uint32_t kWidest = 256;
  const uint32_t width = out.WidthOf(call[0]);
  if (width > kWidest) return std::nullopt;
  const ValueId left = out.Stable(call[0]);
  ValueId sum;
  for (uint32_t bit = 0; bit < width; ++bit) {
    const ValueId term =
        out.Binary(kMul, left, out.Binary(kAnd, call[1], out.Mask(call.type, bit, bit + 1)));
    sum = sum ? out.Binary(kXor, sum, term) : term;
  }
  return sum;
}

constexpr std::string_view kCompareAndSelect = "A comparison and a `select`";
constexpr std::string_view kArithmetic = "Integer arithmetic";

constexpr Expansion kRows[] = {
    {"abs", Absolute, kCompareAndSelect},       {"smax", Extreme, kCompareAndSelect},
    {"smin", Extreme, kCompareAndSelect},       {"umax", Extreme, kCompareAndSelect},
    {"umin", Extreme, kCompareAndSelect},       {"scmp", ThreeWay, kCompareAndSelect},
    {"ucmp", ThreeWay, kCompareAndSelect},      {"sadd.sat", Saturating, kArithmetic},
    {"ssub.sat", Saturating, kArithmetic},      {"uadd.sat", Saturating, kArithmetic},
    {"usub.sat", Saturating, kArithmetic},      {"sshl.sat", SaturatingShift, kArithmetic},
    {"ushl.sat", SaturatingShift, kArithmetic}, {"fshl", FunnelShift, kArithmetic, 8},
    {"fshr", FunnelShift, kArithmetic, 8},      {"clmul", CarrylessProduct, kArithmetic},
};

}  // namespace
}  // namespace integer_expansions

ValueId EmitIntegerExtreme(Emitter& out, Predicate keeps_left, ValueId left, ValueId right) {
  left = out.Stable(left);
  right = out.Stable(right);
  return out.Select(out.Compare(keeps_left, left, right), left, right);
}

std::span<const Expansion> IntegerExpansions() { return integer_expansions::kRows; }

}  // namespace cfgkit::convert
