#include "cfg/ir/constant_folder.h"

#include <span>

#include "cfg/ir/fold_numbers.h"

namespace cfgkit::internal {
namespace {

std::optional<uint64_t> CompareNumbers(Predicate predicate, uint32_t bits, uint64_t left,
                                       uint64_t right) {
  using enum Predicate;
  if (predicate < kEq || predicate > kSle) return std::nullopt;
  if (left == right)
    return predicate == kEq || predicate == kUge || predicate == kUle || predicate == kSge ||
           predicate == kSle;
  if (predicate <= kNe) return predicate == kNe;
  if (predicate <= kUle) return (left > right) == (predicate <= kUge);
  return (SignExtend(left, bits) > SignExtend(right, bits)) == (predicate <= kSge);
}

}  // namespace

std::optional<uint64_t> ConstantFolder::Evaluate(const IrView& ir, ValueId value) {
  if (!value.is_constant() || --parts_left_ < 0) return std::nullopt;
  const ConstantView constant = ir.constant(value);
  const uint32_t bits = BitsOf(constant.type());
  if (bits == 0) return std::nullopt;
  if (constant.kind() == ConstantKind::kNull || constant.kind() == ConstantKind::kScalar) {
    const Type& type = ir.types()[constant.type()];
    const bool is_all_ones = type.is_pointer() && !(*layout_)->NullIsZero(type.address_space);
    return is_all_ones ? Truncate(UINT64_MAX, bits) : constant.scalar();
  }
  if (constant.kind() != ConstantKind::kExpression) return std::nullopt;
  const std::span<const ValueId> operands = constant.operands();
  const std::optional<uint64_t> left = Evaluate(ir, operands.front());
  if (!left) return std::nullopt;
  const Expression expression = constant.expression();
  if (expression.opcode == Opcode::kSelect) return Evaluate(ir, operands[*left != 0 ? 1 : 2]);
  if (expression.opcode == Opcode::kGetElementPtr) {
    if (!layout_ || !layout_->ok()) return std::nullopt;
    const std::optional<GepOffset> offset = (*layout_)->OffsetOf(ir, value);
    const bool wraps_whole =
        (*layout_)->IndexBits(ir.types()[constant.type()].address_space) == bits;
    if (!offset || !offset->terms.empty() || !wraps_whole) return std::nullopt;
    return Truncate(*left + offset->constant, bits);
  }
  const std::optional<uint64_t> right = operands.size() == 2 ? Evaluate(ir, operands[1]) : left;
  if (!right) return std::nullopt;
  const uint32_t operand_bits = BitsOf(ir.TypeOf(operands.front()));
  const std::optional<uint64_t> result =
      expression.opcode == Opcode::kICmp
          ? CompareNumbers(expression.predicate, operand_bits, *left, *right)
          : FoldNumbers(expression.opcode, operand_bits, *left, *right);
  return result ? std::optional(Truncate(*result, bits)) : std::nullopt;
}

uint32_t ConstantFolder::BitsOf(TypeId id) {
  const Type& type = module_.types()[id];
  uint32_t bits = type.is_integer() ? type.bits : 0;
  if (type.is_pointer()) {
    if (!layout_) layout_ = DataLayout::Of(module_);
    if (layout_->ok()) bits = (*layout_)->PointerBits(type.address_space);
  }
  return bits <= 64 ? bits : 0;
}

}  // namespace cfgkit::internal
