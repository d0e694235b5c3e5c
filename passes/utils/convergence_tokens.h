// A function may not mix convergent calls that have a convergence token with ones that have none.

#ifndef PASSES_UTILS_CONVERGENCE_TOKENS_H_
#define PASSES_UTILS_CONVERGENCE_TOKENS_H_

#include <algorithm>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::internal {

// If so, a pass must not add a plain convergent call.
inline bool UsesConvergenceTokens(const IrView& ir) {
  return std::ranges::any_of(ir.body().blocks(), [&](BlockId block) {
    return std::ranges::any_of(ir.body().insts(block), [&](InstId inst) {
      return ir.IntrinsicOf(inst).Has(CallTrait::kConvergenceControl);
    });
  });
}

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_CONVERGENCE_TOKENS_H_
