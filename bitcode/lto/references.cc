#include "bitcode/lto/references.h"

#include <utility>

namespace cfgkit::lto {

ReferenceFinder::ReferenceFinder(const Module& module)
    : globals_(module.global_count()), module_constants_(module.constants().size()) {}

uint8_t& ReferenceFinder::AccessTo(ValueId value) {
  if (value.is_global()) return globals_[value.index()];
  if (value.kind() == ValueKind::kModuleConstant) return module_constants_[value.index()];
  if (value.index() >= body_constants_.size()) body_constants_.resize(value.index() + 1);
  return body_constants_[value.index()];
}

void ReferenceFinder::Walk(const IrView& ir, ValueId root, Access access) {
  const auto visit = [&](ValueId value) {
    if (value.is_constant() && !ir.constant(value).has_operands()) return;
    uint8_t& known = AccessTo(value);
    if ((known & access) == access) return;
    if (known == 0) met_.push_back(value);
    known |= access;
    if (value.is_constant()) pending_.push_back(value);
  };
  visit(root);
  while (!pending_.empty()) {
    const ConstantView constant = ir.constant(pending_.back());
    pending_.pop_back();
    if (constant.kind() == ConstantKind::kBlockAddress) {
      addressed_functions_.push_back(constant.operands()[0].global());
    } else {
      for (const ValueId operand : constant.operands()) visit(operand);
    }
  }
}

References ReferenceFinder::Take() {
  References found = {.addressed_functions = std::exchange(addressed_functions_, {})};
  for (const ValueId value : met_) {
    const uint8_t access = std::exchange(AccessTo(value), 0);
    if (!value.is_global()) continue;
    (access == kEscapes  ? found.plain
     : access == kLoaded ? found.read_only
                         : found.write_only)
        .push_back(value.global());
  }
  met_.clear();
  return found;
}

ValueId WithoutCasts(const IrView& ir, ValueId value) {
  while (value.is_constant() && ir.constant(value).kind() == ConstantKind::kExpression) {
    const Opcode opcode = ir.constant(value).expression().opcode;
    if (opcode != Opcode::kBitCast && opcode != Opcode::kAddrSpaceCast) break;
    value = ir.constant(value).operands()[0];
  }
  return value;
}

GlobalId BaseOf(const IrView& ir, ValueId address) {
  while (address.is_constant() && ir.constant(address).kind() == ConstantKind::kExpression) {
    const ConstantView sum = ir.constant(address);
    address = sum.operands()[0];
    if (sum.expression().opcode == Opcode::kAdd && ir.AsInteger(address)) {
      address = sum.operands()[1];
    }
  }
  return address.global();
}

IdMap<GlobalId, GlobalId> FindAliasedObjects(const Module& module) {
  IdMap<GlobalId, GlobalId> objects(module.global_count());
  IdMap<GlobalId, uint8_t> visited(module.global_count());
  std::vector<GlobalId> chain;
  for (const GlobalId first : module.globals()) {
    chain.clear();
    GlobalId id = first;
    while (id && std::exchange(visited[id], 1) == 0) {
      chain.push_back(id);
      if (module.global(id).kind != GlobalKind::kAlias) {
        objects[id] = id;
        break;
      }
      id = BaseOf(IrView(module), module.global(id).initializer);
    }
    const GlobalId object = id ? objects[id] : GlobalId();
    for (const GlobalId link : chain) objects[link] = object;
  }
  return objects;
}

}  // namespace cfgkit::lto
