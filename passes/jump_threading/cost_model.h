// Weighs the code that a plan copies against the dispatches that it saves.

#ifndef PASSES_JUMP_THREADING_COST_MODEL_H_
#define PASSES_JUMP_THREADING_COST_MODEL_H_

#include <cstdint>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/jump_threading/flows.h"
#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Whether the function is `optsize` or `minsize`, or is known to be cold.
bool PrefersSize(const IrView& ir);

// What a version takes, in instructions.
int64_t SizeOf(Workspace& workspace, const Plan::Version& version);

struct Price {
  // The share of one edge for which a branch is decided.
  struct Part {
    EdgeId edge;
    double saving = 0;
    int64_t growth = 0;
  };

  int64_t growth = 0;  // In instructions. It may be negative.
  // The instructions that dispatching takes, summed over the versions that no longer do it, less
  // the tolls of the branches that were made for the plan. Each counts by how often it runs.
  double saving = 0;
  std::vector<Part> parts;  // The best value for its growth comes first.

  // The rest is only for a loop.
  double loop_size = 0;
  double gain = 0;      // The saving, as a share of all that the loop runs.
  double bypassed = 0;  // The share of its dispatching that goes.
};

// For the plan of one branch. An edge counts 1 if it is as likely as the branch's others.
Price PriceOfBranch(Workspace& workspace, const Plan& plan);
// For the plan of a loop. A version counts 1 if it runs as often as the loop's mean instruction.
Price PriceOfLoop(Workspace& workspace, const Request& request, const Plan& plan,
                  const Flows& flows);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_COST_MODEL_H_
