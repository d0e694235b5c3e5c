#include "passes/convert/pointers/constant_retyper.h"

#include <utility>

namespace cfgkit::convert::pointers {

TypeId FirstMemberOf(const Type& type) {
  if (type.kind == TypeKind::kArray) return type.element;
  return type.kind == TypeKind::kStruct && !type.members.empty() ? type.members[0] : TypeId();
}

ConstantRetyper::ConstantRetyper(Module& module, const Typing& typing)
    : module_(module), typing_(typing), ir_(module), layout_(DataLayout::Of(module)) {
  TakePool(module.constants(), Owner::kModule);
}

ConstantRetyper::ConstantRetyper(const ConstantRetyper* outer)
    : module_(outer->module_),
      typing_(outer->typing_),
      outer_(outer),
      ir_(module_),
      layout_(DataLayout::Of(module_)) {}

void ConstantRetyper::Start(Body& body) {
  ir_ = IrView(module_, body);
  if (!typing_.values.empty()) first_value_ = typing_.first_values[body.function()];
  made_.clear();
  TakePool(body.constants(), Owner::kBody);
}

void ConstantRetyper::TakePool(ConstantPool& pool, Owner owner) {
  old_ = std::exchange(pool, ConstantPool(owner));
  ConstantPool::ZipArrays(old_, pool, [](const auto& from, auto& to) { to.Reserve(from.size()); });
  pool_ = &pool;
  zero_ = {};
  copies_.assign(old_.size(), {});
  for (uint32_t index = 0; index < old_.size(); ++index) {
    const ConstantView constant = old_[index];
    const TypeId type = PlainOf(constant.type());
    if (constant.kind() == ConstantKind::kScalar) {
      copies_[index] = pool.AddScalar(type, constant.scalar());
    } else if (constant.kind() == ConstantKind::kData) {
      copies_[index] = pool.AddData(type, constant.bytes());
    } else if (constant.kind() == ConstantKind::kWideScalar) {
      std::vector<uint64_t> words(constant.bytes().size() / sizeof(uint64_t));
      for (uint32_t at = 0; at < words.size(); ++at) words[at] = constant.word(at);
      copies_[index] = pool.AddWideScalar(type, words);
    } else if (constant.kind() <= ConstantKind::kPoison && ir_.types()[type].bits != 0) {
      copies_[index] = pool.AddPlain(constant.kind(), type);
      if (constant.kind() == ConstantKind::kNull && type == kInt32Type) zero_ = copies_[index];
    }
  }
}

TypeId ConstantRetyper::RoughTypeOf(ValueId value) const {
  return value.is_global() ? ir_.TypeOf(value) : PlainOf(Old(value).type());
}

TypeId ConstantRetyper::WithPointee(TypeId pointer, TypeId pointee) const {
  const TypeTable& types = ir_.types();
  const Type& scalar = types[types.ScalarOf(pointer)];
  if (!scalar.element || scalar.element == pointee) return pointer;
  return types.ShapedLike(pointer, types.Pointer(pointee, scalar.address_space));
}

std::span<const ValueId> ConstantRetyper::PathToFirstMember(ValueId pointer, TypeId wanted) {
  const TypeTable& types = ir_.types();
  if (!types[wanted].is_pointer() || !layout_.ok()) return {};
  const TypeId whole = types[ir_.TypeOf(pointer)].element;
  TypeId member = whole;
  for (int steps = 1; steps <= kMostFirstMembers; ++steps) {
    member = FirstMemberOf(types[member]);
    if (!member) break;
    if (member != types[wanted].element) continue;
    if (!layout_->LayoutOf(whole)) break;
    if (!zero_) zero_ = pool_->AddPlain(ConstantKind::kNull, kInt32Type);
    path_.assign(2 + steps, zero_);
    path_[0] = pointer;
    return path_;
  }
  return {};
}

ValueId ConstantRetyper::Lookup(ValueId value, TypeId wanted) const {
  if (value.is_global() && (!wanted || wanted == ir_.TypeOf(value))) return value;
  if (value.is_constant() && CopyOf(value)) return CopyOf(value);
  const auto found = made_.find(KeyOf(value, wanted));
  return found != made_.end() ? found->second : ValueId();
}

ValueId ConstantRetyper::Retype(ValueId value, TypeId wanted) {
  if (const ValueId known = Lookup(value, wanted)) return known;
  operands_.clear();
  frames_.push_back({value, wanted, 0});
  while (!frames_.empty()) {
    const Frame frame = frames_.back();
    const size_t done = operands_.size() - frame.first_operand;
    if (frame.old.is_constant() && done < Old(frame.old).operands().size()) {
      const ValueId operand = Old(frame.old).operands()[done];
      const TypeId type = WantedOfOperand(frame, done);
      if (const ValueId known = Lookup(operand, type)) {
        operands_.push_back(known);
      } else {
        frames_.push_back({operand, type, operands_.size()});
      }
      continue;
    }
    const ValueId made =
        Cast(frame.old.is_global() ? frame.old : Make(frame, std::span(operands_).last(done)),
             frame.wanted);
    made_[KeyOf(frame.old, frame.wanted)] = made;
    operands_.resize(frame.first_operand);
    operands_.push_back(made);
    frames_.pop_back();
  }
  return operands_[0];
}

void ConstantRetyper::RetypeWrapped(MetadataPool& metadata) {
  for (uint32_t index = 0; index < metadata.size(); ++index) {
    if (metadata[index].kind() != MetadataKind::kValue) continue;
    metadata.SetValue(index, Retype(metadata[index].value()));
  }
}

TypeId ConstantRetyper::SourceOf(ValueId gep) const {
  if (typing_.values.empty()) return PlainOf(Old(gep).expression().source_type);
  return typing_.types[typing_.values[OwnerOf(gep).first_value_ + gep.index()].source];
}

bool ConstantRetyper::IsIdleCast(ConstantView constant) const {
  return constant.expression().opcode == Opcode::kBitCast &&
         PlainOf(constant.type()) == WithPointee(RoughTypeOf(constant.operands()[0]), kInt8Type);
}

TypeId ConstantRetyper::WantedOfOperand(const Frame& frame, uint32_t position) const {
  const TypeTable& types = ir_.types();
  const ConstantView constant = Old(frame.old);
  if (constant.kind() == ConstantKind::kAggregate) {
    return types.MemberOf(frame.wanted ? frame.wanted : PlainOf(constant.type()), position);
  }
  const TypeId rough = RoughTypeOf(constant.operands()[position]);
  if (constant.kind() != ConstantKind::kExpression) {
    return constant.kind() == ConstantKind::kPtrAuth ? WithPointee(rough, kInt8Type) : TypeId();
  }
  if (!types[types.ScalarOf(rough)].is_pointer()) return rough;
  if (IsIdleCast(constant)) return frame.wanted;
  switch (constant.expression().opcode) {
    case Opcode::kGetElementPtr:
      return WithPointee(rough, SourceOf(frame.old));
    case Opcode::kAddrSpaceCast:
      if (!frame.wanted) return {};
      return WithPointee(rough, types[types.ScalarOf(frame.wanted)].element);
    case Opcode::kPtrToInt:
    case Opcode::kPtrToAddr:
      return {};
    default:
      return WithPointee(rough, kInt8Type);
  }
}

ValueId ConstantRetyper::Make(const Frame& frame, std::span<const ValueId> operands) {
  const ConstantView constant = Old(frame.old);
  const TypeId plain = PlainOf(constant.type());
  const TypeId type = frame.wanted ? frame.wanted : plain;
  switch (constant.kind()) {
    case ConstantKind::kExpression:
      return IsIdleCast(constant) ? operands[0] : MakeExpression(frame, operands);
    case ConstantKind::kAggregate:
      return pool_->AddWithOperands(constant.kind(), type, operands);
    case ConstantKind::kBlockAddress:
      return pool_->AddBlockAddress(plain, operands[0], constant.block_label());
    case ConstantKind::kDsoLocalEquivalent:
    case ConstantKind::kNoCfi:
    case ConstantKind::kPtrAuth:
      return pool_->AddWithOperands(constant.kind(), ir_.TypeOf(operands[0]), operands);
    case ConstantKind::kInlineAsm: {
      InlineAsm assembly = constant.inline_asm();
      const TypeId called = frame.wanted ? ir_.types()[frame.wanted].element : TypeId();
      assembly.function_type = called ? called : PlainOf(assembly.function_type);
      return pool_->AddInlineAsm(WithPointee(type, assembly.function_type), assembly);
    }
    default:
      return pool_->AddPlain(constant.kind(), type);
  }
}

ValueId ConstantRetyper::MakeExpression(const Frame& frame, std::span<const ValueId> operands) {
  const TypeTable& types = ir_.types();
  Expression expression = Old(frame.old).expression();
  TypeId type = PlainOf(Old(frame.old).type());
  if (expression.opcode == Opcode::kGetElementPtr) {
    expression.source_type = SourceOf(frame.old);
    type = WithPointee(type, ir_.IndexedType(expression.source_type, operands.subspan(1)));
  } else if (expression.opcode == Opcode::kAddrSpaceCast) {
    type = WithPointee(type, types[types.ScalarOf(ir_.TypeOf(operands[0]))].element);
  } else if (expression.opcode == Opcode::kIntToPtr && frame.wanted) {
    type = frame.wanted;
  }
  return pool_->AddExpression(type, expression, operands);
}

ValueId ConstantRetyper::Cast(ValueId value, TypeId wanted) {
  const TypeId type = ir_.TypeOf(value);
  if (!wanted || type == wanted) return value;
  if (const std::span<const ValueId> path = PathToFirstMember(value, wanted); !path.empty()) {
    const Expression gep = {.opcode = Opcode::kGetElementPtr,
                            .flags = value.is_global() ? kGepInBounds : uint8_t{0},
                            .source_type = ir_.types()[type].element};
    return pool_->AddExpression(wanted, gep, path);
  }
  ++cast_count_;
  return pool_->AddExpression(wanted, {.opcode = Opcode::kBitCast}, {&value, 1});
}

}  // namespace cfgkit::convert::pointers
