#include "passes/jump_threading/planner.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "passes/jump_threading/cost_model.h"

namespace cfgkit::jump_threading {

namespace {

// How many of the best parts to try next. Their prices are estimates, so some always go.
size_t CountAffordable(const Price& price, const Terms& terms, int64_t room) {
  size_t count = 0;
  for (const Price::Part& part : std::span(price.parts).first(price.parts.size() * 7 / 8)) {
    room -= part.growth;
    if (room < 0 || static_cast<double>(part.growth) > terms.threshold * part.saving) break;
    ++count;
  }
  return count;
}

}  // namespace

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
bool Planner::Explore(const Request& request) {
  plan_.versions.clear();
  if (!Spend(explorer_.Explore(*workspace_, request, slice_, restraints_, steps_left_)))
    return false;
  const auto is_decided = [](const Explorer::Variant& variant) {
    return static_cast<bool>(variant.only_edge);
  };
  return std::ranges::none_of(explorer_.variants(), is_decided) ||
         Spend(merger_.Merge(*workspace_, slice_, explorer_, steps_left_, plan_));
}

// Few requests come as far as a copy, so pins are looked for only then.
bool Planner::MakePlan(const Request& request) {
  if (!Explore(request)) return false;
  const auto breaks_pin = [&](const Plan::Version& version) {
    if (version.is_copy) return workspace_->PinOf(version.block) != Pin::kNone;
    return version.only_edge && workspace_->IsInCycle(version.block) &&
           workspace_->PinOf(version.block) == Pin::kConvergence;
  };
  if (std::ranges::none_of(plan_.versions, breaks_pin)) return true;
  restraints_.minds_pins = true;
  return Explore(request);
}

// An irreducible cycle is an old one if it holds no copy, and was irreducible before.
bool Planner::MakesIrreducibleLoop() const {
  const CycleNest& before = workspace_->cycles();
  const auto is_copy = [&](Node node) { return plan_.versions[node].is_copy; };
  for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle) {
    if (cycles_.IsReducible(cycle)) continue;
    const BlockId header = plan_.versions[cycles_.header(cycle)].block;
    if (before.IsReducible(before.innermost(header.index())) ||
        std::ranges::any_of(cycles_.nodes(cycle), is_copy)) {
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
  restraints_.minds_pins = false;
  absl::flat_hash_set<EdgeId>& refused = restraints_.refused;
  refused.clear();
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
                       .ways_left_out = static_cast<uint32_t>(refused.size())};
    if (verdict.growth > budget_->growth) verdict.kind = kOverGrowthBudget;
    if (verdict.growth > verdict.allowance) verdict.kind = kTooCostly;
    if (terms.keep_reducible && MakesIrreducibleLoop()) verdict.kind = kIrreducible;
    if (verdict.kind == kThreaded) {
      if (!Accept()) return {kDeferred};
      budget_->growth -= std::max<int64_t>(verdict.growth, 0);
      return verdict;
    }
    if (!whole) whole = verdict;

    const size_t refused_before = refused.size();
    const size_t kept = CountAffordable(price, terms, budget_->growth);
    for (const Price::Part& part : std::span(price.parts).subspan(kept)) refused.insert(part.edge);
    if (kept == 0 || refused.size() == refused_before) break;
  }
  return whole.value_or(Verdict{kOverStepBudget});
}

}  // namespace cfgkit::jump_threading
