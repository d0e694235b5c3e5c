#include "bitcode/case_folder.h"

#include <span>

namespace cfgkit::internal {
namespace {

// `left` has `bits` bits. The result may have more.
std::optional<uint64_t> Apply(Opcode opcode, uint32_t bits, uint64_t left, uint64_t right) {
  switch (opcode) {
    case Opcode::kTrunc:
    case Opcode::kZExt:
    case Opcode::kIntToPtr:
    case Opcode::kPtrToInt:
    case Opcode::kBitCast:
      return left;
    case Opcode::kSExt:
      return SignExtend(left, bits);
    case Opcode::kAdd:
      return left + right;
    case Opcode::kSub:
      return left - right;
    case Opcode::kMul:
      return left * right;
    case Opcode::kAnd:
      return left & right;
    case Opcode::kOr:
      return left | right;
    case Opcode::kXor:
      return left ^ right;
    case Opcode::kShl:
      return right < bits ? std::optional(left << right) : std::nullopt;
    case Opcode::kLShr:
      return right < bits ? std::optional(left >> right) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<uint64_t> CaseFolder::Evaluate(const IrView& ir, ValueId value) {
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
  const std::optional<uint64_t> right = operands.size() == 2 ? Evaluate(ir, operands[1]) : left;
  if (!left || !right) return std::nullopt;
  const std::optional<uint64_t> result =
      Apply(constant.expression().opcode, BitsOf(ir.TypeOf(operands.front())), *left, *right);
  return result ? std::optional(Truncate(*result, bits)) : std::nullopt;
}

uint32_t CaseFolder::BitsOf(TypeId id) {
  const Type& type = module_.types()[id];
  uint32_t bits = type.is_integer() ? type.bits : 0;
  if (type.is_pointer()) {
    if (!layout_) layout_ = DataLayout::Of(module_);
    if (layout_->ok()) bits = (*layout_)->PointerBits(type.address_space);
  }
  return bits <= 64 ? bits : 0;
}

}  // namespace cfgkit::internal
