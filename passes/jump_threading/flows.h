// How often the versions of a plan would run.

#ifndef PASSES_JUMP_THREADING_FLOWS_H_
#define PASSES_JUMP_THREADING_FLOWS_H_

#include <vector>

#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// For the nodes and edges of the plan's graph.
struct Flows {
  std::vector<double> nodes;
  std::vector<double> edges;
  IdMap<EdgeId, double> claims;  // Scratch.
};

// Shares the frequency of each edge of the body among its versions, by what flows into those.
// Estimating the plan's own graph instead would ignore the weights of the branches that it decides,
// and would take a state that lies ten transitions from the first to be hardly ever entered.
void ShareFrequencies(Workspace& workspace, const Plan& plan, Flows& flows);

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_FLOWS_H_
