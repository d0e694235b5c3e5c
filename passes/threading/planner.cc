#include "passes/threading/planner.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "passes/threading/cost_model.h"

namespace cfgkit::threading {

void Planner::Start(Workspace& workspace, Budget& budget) {
  workspace_ = &workspace;
  budget_ = &budget;
  plans_.clear();
  is_busy_.Assign(0);
}

bool Planner::Spend(int64_t steps) {
  budget_->steps -= steps;
  steps_left_ -= steps;
  return steps_left_ >= 0;
}

// Returns false if the steps ran out. The plan is empty if no branch is decided.
bool Planner::MakePlan(const Request& request) {
  plan_.versions.clear();
  if (!Spend(explorer_.Explore(*workspace_, request, slice_, refused_, steps_left_))) return false;
  const auto is_decided = [](const Explorer::Variant& variant) {
    return static_cast<bool>(variant.only_edge);
  };
  return std::ranges::none_of(explorer_.variants(), is_decided) ||
         Spend(merger_.Merge(*workspace_, slice_, explorer_, steps_left_, plan_));
}

bool Planner::MakesIrreducibleLoop() const {
  for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle) {
    const auto is_copy = [&](Node node) { return plan_.versions[node].is_copy; };
    if (!cycles_.IsReducible(cycle) && std::ranges::any_of(cycles_.nodes(cycle), is_copy)) {
      return true;
    }
  }
  return false;
}

bool Planner::Accept() {
  const Body& body = workspace_->body();
  const auto collides = [&](const Plan::Version& version) {
    return version.is_changed && IsBusy(version.block);
  };
  if (std::ranges::any_of(plan_.versions, collides)) return false;
  is_busy_.Grow(body.block_count());
  for (const Plan::Version& version : plan_.versions) {
    if (!version.is_changed || version.is_copy) continue;
    is_busy_[version.block] = true;
    for (EdgeId edge : body.in_edges(version.block)) is_busy_[body.edge(edge).from] = true;
    for (EdgeId edge : body.out_edges(version.block)) is_busy_[body.edge(edge).to] = true;
  }
  plans_.push_back(std::exchange(plan_, {}));
  return true;
}

Verdict Planner::Try(const Request& request, const Terms& terms) {
  using enum Verdict::Kind;
  steps_left_ = budget_->steps / 2;  // One hard request must not starve the others.
  refused_.clear();
  if (!Spend(slice_.Compute(*workspace_, request, steps_left_))) return {kOverStepBudget};
  std::optional<Verdict> whole;  // Why not all of it could be threaded.
  while (MakePlan(request)) {
    const bool has_cycles = !request.blocks.empty() && !plan_.versions.empty();
    if (has_cycles) cycles_.Compute(plan_.graph);
    const Price price = PriceOf(*workspace_, plan_, has_cycles ? &cycles_ : nullptr);
    if (price.parts.empty()) {
      return whole.value_or(Verdict{.kind = explorer_.obstacle() ? kObstacle : kNothingKnown,
                                    .obstacle = explorer_.obstacle(),
                                    .pin = explorer_.obstacle_pin()});
    }
    Verdict verdict = {.kind = kThreaded,
                       .growth = price.growth,
                       .allowance = static_cast<int64_t>(terms.threshold * price.saving),
                       .ways = static_cast<uint32_t>(price.parts.size()),
                       .ways_left_out = static_cast<uint32_t>(refused_.size())};
    if (verdict.growth > budget_->growth) verdict.kind = kOverGrowthBudget;
    if (verdict.growth > verdict.allowance) verdict.kind = kTooCostly;
    if (terms.keep_reducible && MakesIrreducibleLoop()) verdict.kind = kIrreducible;
    if (verdict.kind == kThreaded) {
      if (!Accept()) return {kDeferred};
      budget_->growth -= std::max<int64_t>(verdict.growth, 0);
      return verdict;
    }
    if (!whole) whole = verdict;

    const size_t refused_before = refused_.size();
    const size_t kept = price.parts.size() * 3 / 4;
    for (const Price::Part& part : std::span(price.parts).subspan(kept)) refused_.insert(part.edge);
    if (kept == 0 || refused_.size() == refused_before) break;
  }
  return whole.value_or(Verdict{kOverStepBudget});
}

}  // namespace cfgkit::threading
