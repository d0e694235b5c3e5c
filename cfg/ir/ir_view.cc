#include "cfg/ir/ir_view.h"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace {

bool IsScalar(const ConstantView& constant) {
  return constant.kind() == ConstantKind::kNull || constant.kind() == ConstantKind::kScalar;
}

auto IdentityOf(const Expression& expression) {
  const InRange& range = expression.in_range;
  return std::tuple(expression.opcode, expression.flags, expression.predicate,
                    expression.source_type, range.form, range.index, range.lower, range.upper);
}

// Compares all but the operands themselves.
bool SameHead(const ConstantView& left, const ConstantView& right) {
  if (left.type() != right.type()) return false;
  if (IsScalar(left) && IsScalar(right)) return left.scalar() == right.scalar();
  if (left.kind() != right.kind() || left.operands().size() != right.operands().size()) {
    return false;
  }
  switch (left.kind()) {
    case ConstantKind::kWideScalar:
    case ConstantKind::kData:
      return left.bytes() == right.bytes();
    case ConstantKind::kInlineAsm:
      return left.bytes() == right.bytes() && left.inline_asm().flags == right.inline_asm().flags;
    case ConstantKind::kExpression:
      return IdentityOf(left.expression()) == IdentityOf(right.expression());
    case ConstantKind::kBlockAddress:
      return left.block_label() == right.block_label();
    default:
      return true;
  }
}

// The field that a struct index names. In a vector getelementptr it is a splat.
std::optional<uint64_t> FieldNumber(const IrView& ir, ValueId index) {
  if (!index.is_constant()) return std::nullopt;
  const ConstantView constant = ir.constant(index);
  if (ir.types().ScalarOf(constant.type()) != kInt32Type) return std::nullopt;
  if (IsScalar(constant)) return constant.scalar();
  if (constant.kind() == ConstantKind::kData && constant.bytes().size() >= sizeof(uint32_t)) {
    return constant.element(0, sizeof(uint32_t));
  }
  return std::nullopt;
}

bool CastsPointers(const IrView& ir, Opcode opcode, TypeId type,
                   std::span<const ValueId> operands) {
  const auto is_pointer = [&](TypeId id) {
    return ir.types()[ir.types().ScalarOf(id)].is_pointer();
  };
  return (opcode == Opcode::kBitCast || opcode == Opcode::kAddrSpaceCast) && is_pointer(type) &&
         is_pointer(ir.TypeOf(operands[0]));
}

}  // namespace

std::optional<uint64_t> IrView::AsInteger(ValueId value) const {
  if (!value.is_constant()) return std::nullopt;
  const ConstantView view = constant(value);
  if (!types()[view.type()].is_integer()) return std::nullopt;
  if (IsScalar(view)) return view.scalar();
  const bool fits =
      view.kind() == ConstantKind::kWideScalar &&
      view.bytes().find_first_not_of('\0', sizeof(uint64_t)) == std::string_view::npos;
  return fits ? std::optional(view.word(0)) : std::nullopt;
}

std::optional<uint64_t> IrView::AsInteger(MetadataId id) const {
  if (!id || metadata(id).kind() != MetadataKind::kValue) return std::nullopt;
  return AsInteger(metadata(id).value());
}

std::optional<std::string_view> IrView::AsString(MetadataId id) const {
  if (!id || metadata(id).kind() != MetadataKind::kString) return std::nullopt;
  return metadata(id).string();
}

bool IrView::SameValue(ValueId left, ValueId right) const {
  std::vector<std::pair<ValueId, ValueId>> pending;
  std::set<std::pair<ValueId, ValueId>> opened;  // Shared operands must not be compared again.
  while (true) {
    if (left != right) {
      if (!left.is_constant() || !right.is_constant()) return false;
      const ConstantView first = constant(left);
      const ConstantView second = constant(right);
      if (!SameHead(first, second)) return false;
      if (first.has_operands() && opened.emplace(left, right).second) {
        for (size_t i = 0; i < first.operands().size(); ++i) {
          pending.emplace_back(first.operands()[i], second.operands()[i]);
        }
      }
    }
    if (pending.empty()) return true;
    std::tie(left, right) = pending.back();
    pending.pop_back();
  }
}

std::vector<MetadataId> IrView::TupleOperands(MetadataId id) const {
  std::vector<MetadataId> operands;
  if (!id || metadata(id).kind() != MetadataKind::kTuple) return operands;
  const MetadataView tuple = metadata(id);
  for (uint32_t i = 0; i < tuple.size(); ++i) operands.push_back(tuple.reference(i));
  return operands;
}

bool IrView::IsPointerCast(ValueId value) const {
  if (value.is_constant()) return IsPointerCast(constant(value));
  if (!value.is_inst()) return false;
  const Inst& inst = body().inst(value.inst());
  return CastsPointers(*this, inst.opcode, inst.type, body().operands(value.inst()));
}

bool IrView::IsPointerCast(ConstantView constant) const {
  return constant.kind() == ConstantKind::kExpression &&
         CastsPointers(*this, constant.expression().opcode, constant.type(), constant.operands());
}

GlobalId IrView::ResolveGlobal(ValueId value) const {
  constexpr int kMostSteps = 64;  // Ends a cycle of aliases.
  for (int step = 0; step < kMostSteps; ++step) {
    if (value.is_global()) {
      const Global& global = module_->global(value.global());
      if (global.kind != GlobalKind::kAlias) return value.global();
      if (global.is_replaceable()) break;
      value = global.initializer;
    } else if (value.is_constant() && IsPointerCast(constant(value))) {
      value = constant(value).operands()[0];
    } else if (value.is_inst() && has_body() && IsPointerCast(value)) {
      value = body_->operand(value.inst(), 0);
    } else {
      break;
    }
  }
  return {};
}

const IntrinsicInfo& IrView::IntrinsicOf(InstId inst) const {
  const GlobalId callee = IsCall(body().opcode(inst)) ? CalledFunction(inst) : GlobalId();
  return callee ? *module_->global(callee).intrinsic : kUnknownCallee;
}

bool IrView::IsDebugCall(InstId call) const {
  const GlobalId callee = body_->operand(call, 0).global();
  return callee && module_->global(callee).intrinsic->Has(CallTrait::kDebug);
}

std::string_view IrView::CalleeName(InstId inst) const {
  if (!IsCall(body_->opcode(inst))) return {};
  const GlobalId callee = CalledFunction(inst);
  return callee ? module_->global(callee).name : std::string_view();
}

const Attribute* IrView::FindCallAttribute(InstId call, AttributeKind kind,
                                           AttributeSlot slot) const {
  const AttributeTable& table = module_->attributes();
  if (const Attribute* own = table.Find(CallView(*body_, call).attributes(), slot, kind))
    return own;
  const GlobalId callee = CalledFunction(call);
  return callee ? table.Find(module_->global(callee).attributes, slot, kind) : nullptr;
}

bool IrView::FunctionHas(AttributeKind kind) const {
  return module_->attributes().Find(function().attributes, AttributeSlot::kFunction, kind) !=
         nullptr;
}

InstId IrView::MustTailCall(BlockId block) const {
  const std::span<const InstId> insts = body_->insts(block);
  if (body_->opcode(insts.back()) != Opcode::kRet) return {};
  for (size_t position = insts.size() - 1; position-- > 0;) {
    const Inst& inst = body_->inst(insts[position]);
    if (inst.opcode == Opcode::kCall && inst.tail_kind() == TailKind::kMustTail) {
      return insts[position];
    }
    if (inst.opcode != Opcode::kBitCast && !IsDebug(insts[position])) break;
  }
  return {};
}

TypeId IrView::IndexedType(TypeId source_type, std::span<const ValueId> indices) const {
  TypeId current = source_type;
  for (size_t position = 1; position < indices.size() && current; ++position) {
    const Type& type = types()[current];
    if (type.kind == TypeKind::kStruct) {
      const std::optional<uint64_t> field = FieldNumber(*this, indices[position]);
      current = field ? types().MemberOf(current, *field) : TypeId();
    } else {
      current = type.kind == TypeKind::kArray || type.is_vector() ? type.element : TypeId();
    }
  }
  return current;
}

TypeId IrView::GepType(TypeId source_type, ValueId base, std::span<const ValueId> indices) const {
  TypeId shape = TypeOf(base);
  const TypeId pointer = types().ScalarOf(shape);
  const TypeId indexed = IndexedType(source_type, indices);
  if (!indexed || !types()[pointer].is_pointer()) return {};
  for (ValueId index : indices) {
    if (types()[TypeOf(index)].is_vector()) shape = TypeOf(index);
  }
  const bool typed = static_cast<bool>(types()[pointer].element);
  return types().ShapedLike(
      shape, typed ? types().Pointer(indexed, types()[pointer].address_space) : pointer);
}

}  // namespace cfgkit
