#include "bitcode/assembly/parse/local_scope.h"

namespace cfgkit::parse {
namespace {

constexpr TypeId kLabelType = PrimitiveType(TypeKind::kLabel);

}  // namespace

void LocalScope::Clear() {
  ids_.Clear();
  locals_.clear();
}

void LocalScope::DefineValue(const Token& name, ValueId value, TypeId type) {
  if (type == kLabelType) in_.FailOn(name, "cannot be a label");
  Define(name, type).value = value;
}

void LocalScope::DefineBlock(const Token& name, BlockId block) {
  Define(name, kLabelType).block = block;
}

LocalScope::Local& LocalScope::Define(const Token& name, TypeId type) {
  Local& local = locals_[Meet(ids_.ForValueDefinition(name), name, type).index()];
  if (local.is_defined()) in_.FailOn(name, "is defined twice");
  if (local.type != type && in_.ok()) {
    in_.Seek(local.first_use);
    types_.Match(type, local.type, in_.Take());
  }
  return local;
}

LocalId LocalScope::Meet(LocalId& id, const Token& name, TypeId type) {
  if (!id) {
    id = LocalId(locals_.size());
    locals_.push_back({type, name.start});
  }
  return id;
}

ValueId LocalScope::UseValue(const Token& name, TypeId type) {
  if (type == kLabelType) in_.FailOn(name, "is a label, which only a terminator can use");
  const LocalId id = Meet(ids_[name], name, type);
  const Local& local = locals_[id.index()];
  types_.Match(local.type, type, name);
  return local.value ? local.value : ValueId(ValueKind::kNone, id.index());
}

LocalId LocalScope::UseBlock(const Token& name) {
  const LocalId id = Meet(ids_[name], name, kLabelType);
  const Local& local = locals_[id.index()];
  types_.Match(local.type, kLabelType, name);
  return id;
}

void LocalScope::Finish(Body& body) {
  for (const Local& local : locals_) {
    if (local.is_defined()) continue;
    in_.Seek(local.first_use);
    return in_.FailOn(in_.Take(), "is not defined");
  }
  if (!in_.ok()) return;
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    for (ValueId& operand : body.mutable_operands(inst)) {
      if (IsPlaceholder(operand)) operand = locals_[operand.index()].value;
    }
  }
}

BlockId LocalScope::FindBlock(const Token& name) {
  const LocalId id = ids_[name];
  return id ? BlockOf(id) : BlockId();
}

}  // namespace cfgkit::parse
