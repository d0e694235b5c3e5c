#include "cfg/testing/value.h"

#include <algorithm>

#include "cfg/ir/ir_view.h"

namespace cfgkit::testing {
namespace {

// Wide enough for the exact result of any operation on two 64-bit numbers.
__extension__ using Signed = __int128;
__extension__ using Unsigned = unsigned __int128;

// Truncates a result that is known exactly, both as unsigned and as signed.
Value Wrap(const Inst& inst, uint32_t bits, Unsigned as_unsigned, Signed as_signed) {
  const uint64_t result = Truncate(static_cast<uint64_t>(as_unsigned), bits);
  const bool broken = (inst.has_flag(kNoUnsignedWrap) && result != as_unsigned) ||
                      (inst.has_flag(kNoSignedWrap) && SignExtend(result, bits) != as_signed);
  return broken ? Value::Poison() : Value{result};
}

Value Exactly(const Inst& inst, uint32_t bits, uint64_t result, bool has_remainder) {
  return inst.has_flag(kExact) && has_remainder ? Value::Poison() : Value{Truncate(result, bits)};
}

std::optional<Value> Divide(const Inst& inst, uint32_t bits, const Value& left,
                            const Value& right) {
  if (right.poison || right.bits == 0) return std::nullopt;
  if (left.poison) return Value::Poison();
  if (inst.opcode == Opcode::kURem) return Value{left.bits % right.bits};
  if (inst.opcode == Opcode::kUDiv) {
    return Exactly(inst, bits, left.bits / right.bits, left.bits % right.bits != 0);
  }
  const int64_t dividend = SignExtend(left.bits, bits);
  const int64_t divisor = SignExtend(right.bits, bits);
  if (divisor == -1 && left.bits == uint64_t{1} << (bits - 1)) return std::nullopt;
  if (inst.opcode == Opcode::kSRem) return Value{Truncate(dividend % divisor, bits)};
  return Exactly(inst, bits, dividend / divisor, dividend % divisor != 0);
}

Value Shift(const Inst& inst, uint32_t bits, uint64_t value, uint64_t distance) {
  if (distance >= bits) return Value::Poison();
  if (inst.opcode == Opcode::kShl) {
    return Wrap(inst, bits, Unsigned{value} << distance,
                Signed{SignExtend(value, bits)} << distance);
  }
  const uint64_t result =
      inst.opcode == Opcode::kLShr ? value >> distance : SignExtend(value, bits) >> distance;
  return Exactly(inst, bits, result, value >> distance << distance != value);
}

bool IsSigned(Predicate predicate) {
  return predicate == Predicate::kSgt || predicate == Predicate::kSge ||
         predicate == Predicate::kSlt || predicate == Predicate::kSle;
}

template <typename Number>
bool Holds(Predicate predicate, Number left, Number right) {
  switch (predicate) {
    case Predicate::kEq:
      return left == right;
    case Predicate::kNe:
      return left != right;
    case Predicate::kUgt:
    case Predicate::kSgt:
      return left > right;
    case Predicate::kUge:
    case Predicate::kSge:
      return left >= right;
    case Predicate::kUlt:
    case Predicate::kSlt:
      return left < right;
    default:
      return left <= right;
  }
}

}  // namespace

bool Refines(const Value& before, const Value& after) {
  return before.poison || (!after.poison && before.bits == after.bits &&
                           std::ranges::equal(before.members, after.members, Refines));
}

std::string ToString(const Value& value) {
  if (value.poison) return "poison";
  if (value.members.empty()) return std::to_string(value.bits);
  std::string text;
  for (const Value& member : value.members) text += (text.empty() ? "{" : ", ") + ToString(member);
  return text + "}";
}

std::optional<Value> Compute(const Inst& inst, uint32_t bits, const Value& left,
                             const Value& right) {
  if (IsDivision(inst.opcode)) {
    return Divide(inst, bits, left, right);
  }
  if (left.poison || right.poison) return Value::Poison();
  const Unsigned first = left.bits;
  const Signed signed_first = SignExtend(left.bits, bits);
  const int64_t signed_second = SignExtend(right.bits, bits);
  switch (inst.opcode) {
    case Opcode::kAdd:
      return Wrap(inst, bits, first + right.bits, signed_first + signed_second);
    case Opcode::kSub:
      return Wrap(inst, bits, first - right.bits, signed_first - signed_second);
    case Opcode::kMul:
      return Wrap(inst, bits, first * right.bits, signed_first * signed_second);
    case Opcode::kAnd:
      return Value{left.bits & right.bits};
    case Opcode::kXor:
      return Value{left.bits ^ right.bits};
    case Opcode::kOr:
      if (inst.has_flag(kDisjoint) && (left.bits & right.bits) != 0) return Value::Poison();
      return Value{left.bits | right.bits};
    default:
      return Shift(inst, bits, left.bits, right.bits);
  }
}

Value Compare(const Inst& inst, uint32_t bits, const Value& left, const Value& right) {
  const int64_t first = SignExtend(left.bits, bits);
  const int64_t second = SignExtend(right.bits, bits);
  if (left.poison || right.poison || (inst.has_flag(kSameSign) && (first < 0) != (second < 0))) {
    return Value::Poison();
  }
  return {IsSigned(inst.predicate()) ? Holds(inst.predicate(), first, second)
                                     : Holds(inst.predicate(), left.bits, right.bits)};
}

Value Convert(const Inst& inst, uint32_t from_bits, uint32_t to_bits, const Value& value) {
  const int64_t as_signed = SignExtend(value.bits, from_bits);
  if (value.poison || (inst.opcode == Opcode::kZExt && inst.has_flag(kNonNeg) && as_signed < 0)) {
    return Value::Poison();
  }
  if (inst.opcode == Opcode::kTrunc) return Wrap(inst, to_bits, value.bits, as_signed);
  return {Truncate(inst.opcode == Opcode::kSExt ? as_signed : value.bits, to_bits)};
}

}  // namespace cfgkit::testing
