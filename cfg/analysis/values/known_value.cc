#include "cfg/analysis/values/known_value.h"

#include <bit>
#include <cmath>

#include "cfg/ir/fold_numbers.h"

namespace cfgkit::internal {
namespace {

// A predicate is the set of the outcomes in which it holds. For floats that set is its number.
constexpr uint8_t kFloatEqual = 1;
constexpr uint8_t kFloatGreater = 2;
constexpr uint8_t kFloatLess = 4;
constexpr uint8_t kEveryFloatOutcome = 15;

struct IntegerPredicate {
  // Bit 0 is for equal operands, and the others for the four pairs of unsigned and signed order.
  uint8_t outcomes;
  Predicate inverse;
  Predicate swapped;
};

const IntegerPredicate& Describe(Predicate predicate) {
  using enum Predicate;
  static constexpr IntegerPredicate kRows[] = {
      {0b00001, kNe, kEq},   {0b11110, kEq, kNe},   {0b11000, kUle, kUlt}, {0b11001, kUlt, kUle},
      {0b00110, kUge, kUgt}, {0b00111, kUgt, kUge}, {0b10100, kSle, kSlt}, {0b10101, kSlt, kSle},
      {0b01010, kSge, kSgt}, {0b01011, kSgt, kSge}};
  return kRows[static_cast<int>(predicate) - static_cast<int>(kEq)];
}

uint8_t OutcomesOf(Predicate predicate) {
  return IsIntegerPredicate(predicate) ? Describe(predicate).outcomes
                                       : static_cast<uint8_t>(predicate);
}

template <typename Float>
std::optional<bool> CompareFloats(Predicate predicate, Float left, Float right) {
  // A function may flush subnormal numbers to zero.
  const auto is_plain = [](Float number) { return number == 0 || std::isnormal(number); };
  if (!is_plain(left) || !is_plain(right)) return std::nullopt;
  const uint8_t order = left < right ? kFloatLess : kFloatGreater;
  return (OutcomesOf(predicate) & (left == right ? kFloatEqual : order)) != 0;
}

// For an operator whose operands may change places.
KnownValue FoldRangeAndNumber(Opcode opcode, const KnownValue& range, uint64_t number) {
  const uint32_t bits = range.bits;
  switch (opcode) {
    case Opcode::kAdd:
      return KnownValue::Between(bits, range.low + number, range.high() + number);
    case Opcode::kAnd:
      return KnownValue::Between(bits, 0, number);
    case Opcode::kOr:
      return KnownValue::Between(bits, number, UINT64_MAX);
    default:
      return KnownValue::Any(bits);
  }
}

}  // namespace

bool KnownValue::Covers(const KnownValue& other) const {
  if (!says_something()) return true;
  if (symbol || other.bits == 0) return symbol && symbol == other.symbol;
  return other.extent <= extent && Truncate(other.low - low, bits) <= extent - other.extent;
}

KnownValue Intersect(const KnownValue& first, const KnownValue& second) {
  const bool defined = first.defined || second.defined;
  if (first.symbol || second.Covers(first)) return first.WithDefined(defined);
  if (second.symbol || first.Covers(second)) return second.WithDefined(defined);
  const bool first_starts_inside = second.Contains(first.low);
  if (first_starts_inside == first.Contains(second.low)) {  // They share two runs, or none.
    return (first.extent < second.extent ? first : second).WithDefined(defined);
  }
  return (first_starts_inside ? KnownValue::Between(first.bits, first.low, second.high())
                              : KnownValue::Between(first.bits, second.low, first.high()))
      .WithDefined(defined);
}

Predicate Inverse(Predicate predicate) {
  if (IsIntegerPredicate(predicate)) return Describe(predicate).inverse;
  return static_cast<Predicate>(OutcomesOf(predicate) ^ kEveryFloatOutcome);
}

Predicate Swapped(Predicate predicate) {
  if (IsIntegerPredicate(predicate)) return Describe(predicate).swapped;
  constexpr uint8_t kOrders = kFloatGreater | kFloatLess;
  const uint8_t outcomes = OutcomesOf(predicate);
  const bool has_one_order = std::has_single_bit<uint8_t>(outcomes & kOrders);
  return static_cast<Predicate>(has_one_order ? outcomes ^ kOrders : outcomes);
}

std::optional<bool> Implied(Predicate premise, Predicate question) {
  const uint8_t shared = OutcomesOf(premise) & OutcomesOf(question);
  if (shared != 0 && shared != OutcomesOf(premise)) return std::nullopt;
  return shared != 0;
}

std::optional<KnownValue> Satisfying(Predicate predicate, const KnownValue& right) {
  const uint32_t bits = right.bits;
  const uint64_t least = predicate >= Predicate::kSgt ? uint64_t{1} << (bits - 1) : 0;
  const uint64_t most = Truncate(least - 1, bits);
  switch (predicate) {
    case Predicate::kEq:
      return KnownValue::Exactly(bits, right.low);
    case Predicate::kNe:
      return KnownValue::Between(bits, right.low + 1, right.low - 1);
    case Predicate::kUge:
    case Predicate::kSge:
      return KnownValue::Between(bits, right.low, most);
    case Predicate::kUle:
    case Predicate::kSle:
      return KnownValue::Between(bits, least, right.low);
    case Predicate::kUgt:
    case Predicate::kSgt:
      if (right.low == most) return std::nullopt;
      return KnownValue::Between(bits, right.low + 1, most);
    default:
      if (right.low == least) return std::nullopt;
      return KnownValue::Between(bits, least, right.low - 1);
  }
}

KnownValue FoldCast(Opcode opcode, const KnownValue& operand, uint32_t bits) {
  if (opcode == Opcode::kTrunc) {
    const bool fits = operand.extent <= Truncate(UINT64_MAX, bits);
    return fits ? KnownValue::Between(bits, operand.low, operand.high()) : KnownValue::Any(bits);
  }
  // The ends of the operand's order part when it is extended.
  const bool is_signed = opcode == Opcode::kSExt;
  const uint64_t least = is_signed ? uint64_t{1} << (operand.bits - 1) : 0;
  const bool wraps = operand.low != least && operand.Contains(least);
  const auto extend = [&](uint64_t number) {
    return is_signed ? static_cast<uint64_t>(SignExtend(number, operand.bits))
                     : Truncate(number, operand.bits);
  };
  return KnownValue::Between(bits, extend(wraps ? least : operand.low),
                             extend(wraps ? least - 1 : operand.high()));
}

KnownValue FoldBinary(Opcode opcode, const KnownValue& left, const KnownValue& right) {
  const uint32_t bits = left.bits;
  if (left.is_number() && right.is_number()) {
    const std::optional<uint64_t> number = FoldNumbers(opcode, bits, left.low, right.low);
    return number ? KnownValue::Exactly(bits, *number) : KnownValue::Any(bits);
  }
  if (left.is_number()) return FoldRangeAndNumber(opcode, right, left.low);
  if (!right.is_number()) return KnownValue::Any(bits);
  return opcode == Opcode::kSub ? FoldRangeAndNumber(Opcode::kAdd, left, -right.low)
                                : FoldRangeAndNumber(opcode, left, right.low);
}

std::optional<bool> FoldCompare(Predicate predicate, const KnownValue& left,
                                const KnownValue& right) {
  if (!IsIntegerPredicate(predicate)) {
    if (!left.is_number() || !right.is_number()) return std::nullopt;
    if (left.bits == 64) {
      return CompareFloats(predicate, std::bit_cast<double>(left.low),
                           std::bit_cast<double>(right.low));
    }
    return CompareFloats(predicate, std::bit_cast<float>(static_cast<uint32_t>(left.low)),
                         std::bit_cast<float>(static_cast<uint32_t>(right.low)));
  }
  if (!left.is_number() && !right.is_number()) return std::nullopt;
  const KnownValue& range = right.is_number() ? left : right;
  const std::optional<KnownValue> region =
      right.is_number() ? Satisfying(predicate, right) : Satisfying(Swapped(predicate), left);
  if (!region || (!region->Contains(range.low) && !range.Contains(region->low))) return false;
  return region->Covers(range) ? std::optional(true) : std::nullopt;
}

}  // namespace cfgkit::internal
