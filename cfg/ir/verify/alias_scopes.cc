#include "cfg/ir/verify/alias_scopes.h"

namespace cfgkit::verify {
namespace {

// A scope or a domain starts with itself or with a string.
bool IsIdentified(Operand node) { return node[0].id() == node.id() || node[0].is_string(); }

Fault CheckScope(Operand scope) {
  if (scope.size() < 2 || scope.size() > 3 || !IsIdentified(scope) ||
      (scope.size() == 3 && !scope[2].is_string())) {
    return "a scope is not itself or a name, then a domain, then perhaps a description";
  }
  const Operand domain = scope[1];
  return Require(domain.size() >= 1 && domain.size() <= 2 && IsIdentified(domain) &&
                     (domain.size() == 1 || domain[1].is_string()),
                 "a domain is not itself or a name, then perhaps a description");
}

}  // namespace

Fault CheckScopeList(Context& context, Operand list) {
  if (!context.Since(14) || context.IsSound(list.id(), NodeRole::kScopeList)) return {};
  for (uint32_t index = 0; index < list.size(); ++index) {
    if (const Fault fault = CheckScope(list[index])) return fault;
  }
  context.NoteSound(list.id(), NodeRole::kScopeList);
  return {};
}

}  // namespace cfgkit::verify
