#include "passes/convert/pointers/byte_offsets.h"

#include <optional>

#include "cfg/ir/inst_views.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert::pointers {
namespace {

bool IsUsualIndex(TypeId type) { return type == kInt64Type || type == kInt32Type; }

}  // namespace

void ByteOffsetRestorer::Run(Body& body) {
  body_ = &body;
  ir_ = IrView(module_, body);
  Run(body.constants());
  geps_.clear();
  accessed_.Assign(body.inst_count());
  for (BlockId block : body.blocks()) {
    for (InstId id : body.insts(block)) {
      const Opcode opcode = body.opcode(id);
      if (opcode == Opcode::kGetElementPtr && StrideOf(id) != 0) geps_.push_back(id);
      if (geps_.empty() || (opcode != Opcode::kLoad && opcode != Opcode::kStore)) continue;
      const InstId address = body.operand(id, 0).inst();
      if (!address || accessed_[address]) continue;
      accessed_[address] = ir_.TypeOf(opcode == Opcode::kLoad ? id : body.operand(id, 1));
    }
  }
  for (InstId gep : geps_) {
    const TypeId whole = PointeeOf(GepView(body, gep).base());
    if (whole && StrideOf(gep) == 1 && FindMember(whole, body.operand(gep, 1))) {
      Replace(gep, whole);
    } else if (accessed_[gep]) {
      CountElements(gep, accessed_[gep]);
    }
  }
}

void ByteOffsetRestorer::Run(ConstantPool& pool) {
  for (uint32_t index = 0, count = pool.size(); index < count; ++index) {
    const ConstantView constant = pool[index];
    if (constant.kind() != ConstantKind::kExpression || constant.operands().size() != 2) continue;
    Expression gep = constant.expression();
    const ValueId base = constant.operands()[0];
    if (gep.source_type != kInt8Type || gep.in_range.form != InRange::Form::kNone) continue;
    gep.source_type = PointeeOf(base);
    if (!gep.source_type || !FindMember(gep.source_type, constant.operands()[1])) continue;
    pool.AddExpression(constant.type(), gep, WithIndices(base, pool));
    pool.MoveLastTo(index);
  }
}

uint64_t ByteOffsetRestorer::StrideOf(InstId inst) {
  const GepView gep(*body_, inst);
  if (gep.indices().size() != 1 || ir_.types()[body_->inst(inst).type].is_vector()) return 0;
  if (!IsUsualIndex(ir_.TypeOf(gep.indices()[0]))) return 0;
  const Type& source = ir_.types()[gep.source_type()];
  const bool is_bytes = source.kind == TypeKind::kArray && source.element == kInt8Type;
  if (!is_bytes && gep.source_type() != kInt8Type) return 0;
  const std::optional<TypeLayout> step = layout_.LayoutOf(gep.source_type());
  return step ? step->alloc_bytes : 0;
}

TypeId ByteOffsetRestorer::PointeeOf(ValueId pointer) const {
  if (pointer.is_global()) return module_.global(pointer.global()).value_type;
  if (pointer.is_argument()) {
    const AttributeTable& table = module_.attributes();
    return StatedPointee(table,
                         table.SetOf(ir_.function().attributes, ParameterSlot(pointer.index())));
  }
  if (!pointer.is_inst()) return {};
  if (const auto slot = TryAs<AllocaView>(*body_, pointer.inst())) return slot->allocated_type();
  const auto gep = TryAs<GepView>(*body_, pointer.inst());
  return gep ? ir_.IndexedType(gep->source_type(), gep->indices()) : TypeId();
}

// It names the outermost member at that offset.
bool ByteOffsetRestorer::FindMember(TypeId whole, ValueId index) {
  constexpr size_t kMostIndices = 16;
  const TypeId index_type = ir_.TypeOf(index);
  uint64_t offset = ir_.AsInteger(index).value_or(0);
  if (offset == 0 || offset > INT32_MAX || !IsUsualIndex(index_type)) return false;
  indices_.assign(1, {index_type, 0});
  for (TypeId id = whole; offset != 0;) {
    const Type& type = ir_.types()[id];
    const std::optional<TypeLayout> size = layout_.LayoutOf(id);
    if (!type.is_aggregate() || !size || offset >= size->alloc_bytes ||
        indices_.size() == kMostIndices) {
      return false;
    }
    if (type.kind == TypeKind::kArray) {
      const uint64_t step = size->alloc_bytes / type.length;
      indices_.emplace_back(index_type, offset / step);
      offset %= step;
      id = type.element;
      continue;
    }
    size_t field = 0;
    for (size_t end = type.members.size(); end - field > 1;) {
      const size_t middle = (field + end) / 2;
      (layout_.FieldOffset(id, middle) <= offset ? field : end) = middle;
    }
    indices_.emplace_back(kInt32Type, field);
    offset -= layout_.FieldOffset(id, field).value_or(0);
    id = type.members[field];
  }
  return true;
}

void ByteOffsetRestorer::CountElements(InstId gep, TypeId element) {
  const std::optional<TypeLayout> size = layout_.LayoutOf(element);
  const ValueId index = body_->operand(gep, 1);
  const uint64_t stride = StrideOf(gep);
  indices_.clear();
  if (!size || size->alloc_bytes == 0 || element == GepView(*body_, gep).source_type()) return;
  if (size->alloc_bytes == stride) return Replace(gep, element);
  const std::optional<uint64_t> bits = ir_.AsInteger(index);
  if (stride != 1 || !bits) return;
  const int64_t offset = SignExtend(*bits, ir_.types()[ir_.TypeOf(index)].bits);
  const auto step = static_cast<int64_t>(size->alloc_bytes);
  if (offset % step != 0) return;
  indices_.emplace_back(ir_.TypeOf(index), offset / step);
  Replace(gep, element);
}

// With `indices_`, or its own index if there are none.
void ByteOffsetRestorer::Replace(InstId gep, TypeId source) {
  std::vector<ValueId> operands = WithIndices(body_->operand(gep, 0), body_->constants());
  if (indices_.empty()) operands.push_back(body_->operand(gep, 1));
  const uint32_t immediate = source.index();
  body_->ReplaceInst(gep, body_->inst(gep), operands, {&immediate, 1});
}

std::vector<ValueId> ByteOffsetRestorer::WithIndices(ValueId base, ConstantPool& pool) const {
  std::vector<ValueId> operands = {base};
  for (const auto& [type, number] : indices_) {
    operands.push_back(pool.AddScalar(type, Truncate(number, ir_.types()[type].bits)));
  }
  return operands;
}

}  // namespace cfgkit::convert::pointers
