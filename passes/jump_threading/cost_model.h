// Weighs the code that a plan copies against the dispatches that it saves.

#ifndef PASSES_JUMP_THREADING_COST_MODEL_H_
#define PASSES_JUMP_THREADING_COST_MODEL_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Whether the function is `optsize` or `minsize`, or is known to be cold.
bool PrefersSize(const IrView& ir);

struct Price {
  // The share of one edge for which a branch is decided.
  struct Part {
    EdgeId edge;
    double saving = 0;
    int64_t growth = 0;
  };

  int64_t growth = 0;  // In instructions. It may be negative.
  // The instructions that dispatching takes, summed over the versions that no longer do it. Each
  // counts for more or less by its branch weight.
  double saving = 0;
  std::vector<Part> parts;  // The best value for its growth comes first.
};

// Given the `cycles` of the plan's graph, a version that lies in none saves little.
Price PriceOf(Workspace& workspace, const Plan& plan, const CycleNest* cycles);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_COST_MODEL_H_
