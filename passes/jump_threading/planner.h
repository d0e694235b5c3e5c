// Answers requests about one state of a body, and collects the plans that can be applied together.

#ifndef PASSES_JUMP_THREADING_PLANNER_H_
#define PASSES_JUMP_THREADING_PLANNER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/explorer.h"
#include "passes/jump_threading/merger.h"
#include "passes/jump_threading/plan.h"
#include "passes/jump_threading/request.h"
#include "passes/jump_threading/slice.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// What is left to spend on one function.
struct Budget {
  int64_t growth = 0;  // In instructions.
  int64_t steps = 0;
};

struct Terms {
  // The instructions that may be copied for each that is saved in dispatching.
  double threshold = 0;
  bool keep_reducible = false;  // Only for a request that names its blocks.
};

struct Verdict {
  enum class Kind : uint8_t {
    kThreaded,
    kDeferred,  // It touches an earlier plan, and must wait until that has been applied.
    kNothingKnown,
    kObstacle,
    kTooCostly,
    kOverGrowthBudget,
    kOverStepBudget,
    kIrreducible,
  };

  Kind kind = Kind::kNothingKnown;
  int64_t growth = 0;
  int64_t allowance = 0;  // The growth that the saving would justify.
  uint32_t ways = 0;      // The edges for which a branch is decided.
  uint32_t ways_left_out = 0;
  BlockId obstacle = {};
  Pin pin = Pin::kNone;
};

// Reuse one object from body to body.
class Planner {
 public:
  // Drops all plans. What new ones spend is taken from `budget`.
  void Start(Workspace& workspace, Budget& budget);

  // Plans all of the request, or the best part that is worth its cost.
  Verdict Try(const Request& request, const Terms& terms);

  // Whether a request to decide this branch would have to wait.
  bool IsBusy(BlockId block) const { return is_busy_.size() != 0 && is_busy_[block]; }
  std::span<const Plan> plans() const { return plans_; }

 private:
  bool Spend(int64_t steps);
  bool Explore(const Request& request);
  bool MakePlan(const Request& request);
  bool MakesIrreducibleLoop() const;
  bool Accept();

  Workspace* workspace_ = nullptr;
  Budget* budget_ = nullptr;
  int64_t steps_left_ = 0;  // For the request in hand.
  std::vector<Plan> plans_;
  IdMap<BlockId, uint8_t> is_busy_;  // Changed by a plan, or next to a block that is.

  Slice slice_;
  Explorer explorer_;
  Merger merger_;
  Restraints restraints_;
  Plan plan_;
  CycleNest cycles_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_PLANNER_H_
