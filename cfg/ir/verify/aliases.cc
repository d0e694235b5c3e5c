#include "cfg/ir/verify/aliases.h"

#include <utility>
#include <vector>

#include "cfg/ir/verify/linkage.h"
#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {

Fault AliasChecker::CheckTarget(const Global& alias, const Global& target) const {
  if (alias.linkage == Linkage::kAvailableExternally) {
    if (target.linkage != Linkage::kAvailableExternally && context_.Since(16)) {
      return "it is available_externally, but its target is not";
    }
  } else if (IsDefinedElsewhere(target) && context_.Since(4)) {
    return "its target is not a definition";
  }
  return Require(
      target.kind != GlobalKind::kAlias || !target.is_replaceable() || !context_.Since(4),
      "its target is an alias that a linker may replace");
}

Fault AliasChecker::CheckAlias(GlobalId id) {
  const Global& alias = ir_.module().global(id);
  const ValueId aliasee = alias.initializer;
  if (!aliasee || !ir_.types()[ir_.TypeOf(aliasee)].is_pointer())
    return "its target is not a pointer";
  if (ir_.TypeOf(aliasee) != alias.type && context_.Since(4)) return "its target has another type";
  if (!aliasee.is_global() && ir_.constant(aliasee).kind() != ConstantKind::kExpression) {
    return "its target is neither a global nor an expression";
  }
  absl::flat_hash_map<ValueId, Walk>& walks =
      walks_[alias.linkage == Linkage::kAvailableExternally];
  std::vector<std::pair<ValueId, bool>> pending = {{aliasee, false}};  // True on the way back.
  while (!pending.empty()) {
    const auto [value, is_leaving] = pending.back();
    pending.pop_back();
    const auto [walk, is_new] = walks.try_emplace(value, Walk::kOpen);
    if (is_leaving) walk->second = Walk::kDone;
    if (!is_new && walk->second == Walk::kOpen) return "aliases form a cycle";
    if (!is_new) continue;
    pending.emplace_back(value, true);
    if (value.is_constant()) {
      for (ValueId operand : ir_.constant(value).operands()) pending.emplace_back(operand, false);
      continue;
    }
    const Global& target = ir_.module().global(value.global());
    if (const Fault fault = CheckTarget(alias, target)) return fault;
    if (target.kind == GlobalKind::kAlias && target.initializer)
      pending.emplace_back(target.initializer, false);
  }
  return {};
}

Fault AliasChecker::CheckIFunc(const Global& ifunc) const {
  if (!ifunc.initializer || !ir_.types()[ir_.TypeOf(ifunc.initializer)].is_pointer())
    return "its target is not a pointer";
  if (!context_.Since(14)) return {};
  GlobalId id = Uncast(ir_, ifunc.initializer).global();
  if (id && ir_.module().global(id).kind == GlobalKind::kAlias) {
    id = ir_.ResolveGlobal(ir_.module().global(id).initializer);
    if (!id || ir_.module().global(id).kind == GlobalKind::kAlias) return {};  // Too long a way.
  }
  if (!id || !ir_.module().global(id).is_function()) return "its resolver is not a function";
  const Global& resolver = ir_.module().global(id);
  if (IsDefinedElsewhere(resolver)) return "its resolver is not a definition";
  return Require(ir_.types()[ir_.types()[resolver.value_type].element].is_pointer(),
                 "its resolver returns no pointer");
}

}  // namespace cfgkit::verify
