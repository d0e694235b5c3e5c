// Answers requests about one state of a body, and collects the plans that can be applied together.

#ifndef PASSES_JUMP_THREADING_PLANNER_H_
#define PASSES_JUMP_THREADING_PLANNER_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/jump_threading/cost_model.h"
#include "passes/jump_threading/explorer.h"
#include "passes/jump_threading/flows.h"
#include "passes/jump_threading/folding.h"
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
  // The rest is only for a request that names its blocks.
  double caution = 1;  // Scales the least gain that a plan must promise.
  bool keep_reducible = false;
  bool keep_whole_plan = false;  // For Planner::whole_plan.
};

struct Verdict {
  enum class Kind : uint8_t {
    kThreaded,
    kDeferred,  // It touches an earlier plan, and must wait until that has been applied.
    kNothingKnown,
    kObstacle,
    kNoGain,
    kTooCostly,
    kOverGrowthBudget,
    kOverStepBudget,
    kIrreducible,
  };

  Kind kind = Kind::kNothingKnown;
  int64_t growth = 0;
  int64_t allowance = 0;  // The growth that the saving would justify.
  double gain = 0;        // The share of a loop's instructions that would no longer run.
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

  // Of the latest request: its plan before anything was left out, and what was.
  const Plan& whole_plan() const { return whole_plan_; }
  const Restraints& restraints() const { return restraints_; }

 private:
  // A plan, and what is thought of it.
  struct Draft {
    Plan plan;
    Price price;
    Verdict verdict;

    bool is_threaded() const { return verdict.kind == Verdict::Kind::kThreaded; }
    bool IsBetterThan(const Draft& other) const;
  };

  bool Spend(int64_t steps);
  bool Explore(const Request& request);
  bool MakePlan(const Request& request);
  void Judge(const Request& request, const Terms& terms);
  void MakeDraft(const Request& request, const Terms& terms);
  void TryCuts(const Request& request, const Terms& terms);
  void TryInnerLoop(const Request& request, const Terms& terms);
  bool Accept();

  Workspace* workspace_ = nullptr;
  Budget* budget_ = nullptr;
  int64_t steps_left_ = 0;  // For the request in hand.
  std::vector<Plan> plans_;
  IdMap<BlockId, uint8_t> is_busy_;  // Changed by a plan, or next to a block that is.

  Slice slice_;
  Explorer explorer_;
  Merger merger_;
  FoldFinder fold_finder_;
  Restraints restraints_;
  Draft draft_;
  Flows flows_;
  Plan whole_plan_;
  // The draft before it was untangled, if it had to be.
  std::optional<Draft> tangled_;
  std::vector<double> tangled_flows_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_PLANNER_H_
