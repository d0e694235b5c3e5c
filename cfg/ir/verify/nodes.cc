#include "cfg/ir/verify/nodes.h"

#include <algorithm>
#include <set>
#include <span>
#include <utility>
#include <vector>

#include "cfg/ir/verify/constants.h"

namespace cfgkit::verify {

ValueId Operand::value() const {
  if (!id_ || view().kind() != MetadataKind::kValue) return {};
  return IsConstantOperand(*ir_, view().value()) ? view().value() : ValueId();
}

uint32_t Operand::integer_bits() const {
  if (!IsPlainNumber(*ir_, value())) return 0;
  const Type& number = ir_->types()[type()];
  return number.is_integer() ? number.bits : 0;
}

bool Operand::SameAs(Operand other) const {
  if (id_ == other.id_) return true;
  std::vector<std::pair<Operand, Operand>> pending = {{*this, other}};
  std::set<std::pair<MetadataId, MetadataId>> opened;
  while (!pending.empty()) {
    const auto [left, right] = pending.back();
    pending.pop_back();
    if (left.id_ == right.id_) continue;
    if (left.is_string() && right.is_string()) {
      if (left.string() != right.string()) return false;
    } else if (left.value() && right.value()) {
      if (!ir_->SameValue(left.value(), right.value())) return false;
    } else if (!left.is_tuple() || !right.is_tuple() || left.is_distinct() || right.is_distinct() ||
               left.size() != right.size()) {
      return false;
    } else if (opened.emplace(left.id_, right.id_).second) {
      // Backwards, since a name that tells the two apart tends to come first.
      for (uint32_t index = left.size(); index-- > 0;) {
        pending.emplace_back(left[index], right[index]);
      }
    }
  }
  return true;
}

bool IsPlainNumber(const IrView& ir, ValueId value) {
  if (!value.is_constant()) return false;
  const ConstantView constant = ir.constant(value);
  const Type& type = ir.types()[constant.type()];
  return (type.is_integer() || type.is_float()) &&
         (constant.kind() == ConstantKind::kNull || constant.kind() == ConstantKind::kScalar ||
          constant.kind() == ConstantKind::kWideScalar);
}

bool IsZero(const IrView& ir, ValueId value) {
  std::vector<ValueId> pending;
  std::set<ValueId> opened;
  while (true) {
    if (!value.is_constant()) return false;
    const ConstantView constant = ir.constant(value);
    if (constant.kind() == ConstantKind::kAggregate) {
      if (opened.insert(value).second) {
        pending.insert(pending.end(), constant.operands().begin(), constant.operands().end());
      }
    } else if (constant.kind() == ConstantKind::kData ||
               constant.kind() == ConstantKind::kWideScalar) {
      if (constant.bytes().find_first_not_of('\0') != std::string_view::npos) return false;
    } else if (constant.kind() != ConstantKind::kNull &&
               (constant.kind() != ConstantKind::kScalar || constant.scalar() != 0)) {
      return false;
    }
    if (pending.empty()) return true;
    value = pending.back();
    pending.pop_back();
  }
}

ValueId Uncast(const IrView& ir, ValueId value, bool through_offsets) {
  constexpr int kMostSteps = 64;
  for (int step = 0; step < kMostSteps; ++step) {
    Inst inst;
    std::span<const ValueId> operands;
    if (value.is_inst()) {
      inst = ir.body().inst(value.inst());
      operands = ir.body().operands(value.inst());
    } else if (value.is_constant() && ir.constant(value).kind() == ConstantKind::kExpression) {
      const Expression expression = ir.constant(value).expression();
      inst = {.opcode = expression.opcode, .flags = expression.flags};
      operands = ir.constant(value).operands();
    }
    if (inst.opcode == Opcode::kGetElementPtr) {
      const auto is_zero = [&](ValueId index) { return IsZero(ir, index); };
      if (!(through_offsets && inst.has_flag(kGepInBounds)) &&
          !std::ranges::all_of(operands.subspan(1), is_zero)) {
        break;
      }
    } else if (inst.opcode != Opcode::kBitCast && inst.opcode != Opcode::kAddrSpaceCast) {
      break;
    }
    value = operands[0];
  }
  return value;
}

}  // namespace cfgkit::verify
