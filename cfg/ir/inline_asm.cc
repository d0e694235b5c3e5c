#include "cfg/ir/inline_asm.h"

#include <algorithm>

namespace cfgkit::internal {

std::vector<bool> IndirectArguments(std::string_view constraints) {
  std::vector<bool> indirect;
  while (!constraints.empty()) {
    const std::string_view constraint = constraints.substr(0, constraints.find(','));
    constraints.remove_prefix(std::min(constraint.size() + 1, constraints.size()));
    if (constraint.empty() || constraint[0] == '~' || constraint[0] == '!') continue;
    const bool is_indirect = constraint[0] == '*' || constraint.starts_with("=*");
    if (is_indirect || constraint[0] != '=') indirect.push_back(is_indirect);
  }
  return indirect;
}

}  // namespace cfgkit::internal
