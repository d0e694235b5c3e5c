// Visits the parts of a constant without recursion.

#ifndef PASSES_UTILS_CONSTANT_WALK_H_
#define PASSES_UTILS_CONSTANT_WALK_H_

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// Calls `visit` on each part of `root` that is `wanted`, after its operands. Only constants may be
// wanted, and a visit must make that part no longer so.
template <typename Wanted, typename Visit>
void VisitBottomUp(const IrView& ir, ValueId root, Wanted wanted, Visit visit) {
  if (!wanted(root)) return;
  std::vector<std::pair<ValueId, size_t>> path = {{root, 0}};
  while (!path.empty()) {
    auto& [value, next] = path.back();
    const std::span<const ValueId> operands = ir.constant(value).operands();
    if (next == operands.size()) {
      visit(value);
      path.pop_back();
    } else if (const ValueId operand = operands[next++]; wanted(operand)) {
      path.emplace_back(operand, 0);
    }
  }
}

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_CONSTANT_WALK_H_
