#include "passes/jump_threading/planner.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "passes/jump_threading/cuts.h"
#include "passes/jump_threading/untangling.h"

namespace cfgkit::jump_threading {

namespace {

// No cuts are sought to avoid copies that are this many times within the allowance. Always seeking
// them threads no more of PostgreSQL for WebAssembly.
constexpr int64_t kNegligible = 16;

// Copies change what a back end makes of the whole loop, for better or worse, so more than a few
// must promise a margin. It is wider if most paths still dispatch, since those can only lose:
// table-driven scanners with two constant transitions, which promised 4%, ran 9 and 15% slower.
double LeastGain(const Price& price) {
  // Of 59 machines in PostgreSQL, 0 for 0.05 threads 53, and 0.25 threads 66; 0 for 0.02 threads
  // 60, and 0.1 only 30.
  if (static_cast<double>(price.growth) <= 0.05 * price.loop_size) return 0;
  return price.bypassed < 1.0 / 3 ? 0.1 : 0.02;
}

// How many of the best parts to try next. Their prices are estimates, so some always go. With at
// most half kept, PostgreSQL is threaded as much.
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

// Of two that fail, the later is the better start for leaving parts out.
bool Planner::Draft::IsBetterThan(const Draft& other) const {
  if (!is_threaded()) return !other.is_threaded() && !price.parts.empty();
  return !other.is_threaded() ||
         verdict.allowance - verdict.growth > other.verdict.allowance - other.verdict.growth;
}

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
  draft_.plan.versions.clear();
  if (!Spend(explorer_.Explore(*workspace_, request, slice_, restraints_, steps_left_)))
    return false;
  const auto is_decided = [](const Explorer::Variant& variant) {
    return static_cast<bool>(variant.only_edge);
  };
  return std::ranges::none_of(explorer_.variants(), is_decided) ||
         Spend(merger_.Merge(*workspace_, slice_, explorer_, steps_left_, draft_.plan));
}

// Few requests come as far as a copy, so pins are looked for only then.
bool Planner::MakePlan(const Request& request) {
  if (!Explore(request)) return false;
  const auto breaks_pin = [&](const Plan::Version& version) {
    if (version.is_copy) return workspace_->PinOf(version.block) != Pin::kNone;
    return version.only_edge && workspace_->IsInCycle(version.block) &&
           workspace_->PinOf(version.block) == Pin::kConvergence;
  };
  if (std::ranges::none_of(draft_.plan.versions, breaks_pin)) return true;
  restraints_.minds_pins = true;
  return Explore(request);
}

bool Planner::Accept() {
  const Body& body = workspace_->body();
  const auto collides = [&](const Plan::Version& version) {
    return version.is_changed && IsBusy(version.block);
  };
  if (std::ranges::any_of(draft_.plan.versions, collides)) return false;
  is_busy_.Grow(body.block_count());
  for (const Plan::Version& version : draft_.plan.versions) {
    if (!version.is_changed || version.is_copy) continue;
    is_busy_[version.block] = true;
    for (EdgeId edge : body.in_edges(version.block)) is_busy_[body.edge(edge).from] = true;
    for (EdgeId edge : body.out_edges(version.block)) is_busy_[body.edge(edge).to] = true;
  }
  plans_.push_back(std::exchange(draft_.plan, {}));
  return true;
}

void Planner::Judge(const Request& request, const Terms& terms) {
  using enum Verdict::Kind;
  const bool is_loop = !request.blocks.empty() && !draft_.plan.versions.empty();
  if (is_loop) ShareFrequencies(*workspace_, draft_.plan, flows_);
  draft_.price = is_loop ? PriceOfLoop(*workspace_, request, draft_.plan, flows_)
                         : PriceOfBranch(*workspace_, draft_.plan);
  const Price& price = draft_.price;
  Verdict& verdict = draft_.verdict;
  verdict = {.kind = kThreaded,
             .growth = price.growth,
             .allowance = static_cast<int64_t>(terms.threshold * std::max(price.saving, 0.0)),
             .gain = price.gain,
             .obstacle = explorer_.obstacle(),
             .pin = explorer_.obstacle_pin()};
  if (verdict.growth > budget_->growth) verdict.kind = kOverGrowthBudget;
  if (verdict.growth > verdict.allowance) verdict.kind = kTooCostly;
  if (is_loop && price.gain < terms.caution * LeastGain(price)) verdict.kind = kNoGain;
  if (price.parts.empty()) verdict.kind = explorer_.obstacle() ? kObstacle : kNothingKnown;
}

// Under the restraints as they are.
void Planner::MakeDraft(const Request& request, const Terms& terms) {
  tangled_.reset();
  if (!MakePlan(request)) {
    draft_.price = {};
    draft_.verdict = {Verdict::Kind::kOverStepBudget};
    return;
  }
  if (request.state != nullptr && !draft_.plan.versions.empty()) {
    Spend(fold_finder_.Find(*workspace_, request));
  }
  Judge(request, terms);
  if (!terms.keep_reducible || draft_.price.parts.empty() || !IsTangled(*workspace_, draft_.plan)) {
    return;
  }
  tangled_ = draft_;
  tangled_flows_ = flows_.edges;
  if (draft_.verdict.kind != Verdict::Kind::kThreaded) return;
  const int64_t room = std::min(budget_->growth, draft_.verdict.allowance) - draft_.verdict.growth;
  int64_t steps = steps_left_ / 4;
  const int64_t offered = steps;
  const bool is_untangled = Untangle(*workspace_, draft_.plan, room, steps);
  Spend(offered - steps);
  if (is_untangled) return Judge(request, terms);
  draft_ = *tangled_;
  draft_.verdict.kind = Verdict::Kind::kIrreducible;
}

// Leaves some edges of a tangled draft to the dispatch, if that is better than copying for them.
void Planner::TryCuts(const Request& request, const Terms& terms) {
  if (!tangled_ || draft_.verdict.kind == Verdict::Kind::kNoGain) return;
  const int64_t copied = draft_.price.growth - tangled_->price.growth;
  if (draft_.is_threaded() && copied * kNegligible <= draft_.verdict.allowance) return;
  Draft uncut = draft_;
  absl::flat_hash_set<EdgeId> earlier_cuts = restraints_.cut;
  Spend(ChooseCuts(*workspace_, request, tangled_->plan, tangled_flows_, restraints_.cut));
  if (restraints_.cut.size() == earlier_cuts.size()) return;
  MakeDraft(request, terms);
  if (draft_.IsBetterThan(uncut)) return;
  draft_ = std::move(uncut);
  restraints_.cut = std::move(earlier_cuts);
}

// A state that is also carried round an outer loop, such as one that refills a buffer, takes a copy
// of that loop for each of its values. Where that is too much, it may do to forget it there. That
// threads one more machine in PostgreSQL.
void Planner::TryInnerLoop(const Request& request, const Terms& terms) {
  if (request.blocks.empty() || draft_.is_threaded() || draft_.price.parts.empty()) return;
  const CycleNest& cycles = workspace_->cycles();
  const Cycle inner = cycles.innermost(request.branches.front().index());
  if (cycles.nodes(inner).size() == request.blocks.size()) return;
  Draft outer = draft_;
  absl::flat_hash_set<EdgeId> outer_cuts = std::exchange(restraints_.cut, {});
  const Body& body = workspace_->body();
  for (Node node : cycles.nodes(inner)) {
    for (EdgeId edge : body.out_edges(BlockId(node))) {
      if (!cycles.Contains(inner, body.edge(edge).to.index())) restraints_.exits.insert(edge);
    }
  }
  MakeDraft(request, terms);
  TryCuts(request, terms);
  if (draft_.IsBetterThan(outer)) return;
  draft_ = std::move(outer);
  restraints_.cut = std::move(outer_cuts);
  restraints_.exits.clear();
}

Verdict Planner::Try(const Request& request, const Terms& terms) {
  using enum Verdict::Kind;
  steps_left_ = budget_->steps / 2;  // One hard request must not starve the others.
  restraints_.minds_pins = false;
  restraints_.exits.clear();
  restraints_.cut.clear();
  absl::flat_hash_set<EdgeId>& refused = restraints_.refused;
  refused.clear();
  if (!Spend(slice_.Compute(*workspace_, request, steps_left_))) return {kOverStepBudget};
  std::optional<Verdict> whole;  // Why not all of it could be threaded.
  for (size_t refused_before = 0;; refused_before = refused.size()) {
    MakeDraft(request, terms);
    if (!whole && terms.keep_whole_plan) whole_plan_ = tangled_ ? tangled_->plan : draft_.plan;
    if (!whole) whole = draft_.verdict;
    TryCuts(request, terms);
    if (refused.empty()) TryInnerLoop(request, terms);
    if (draft_.verdict.kind == kThreaded) {
      if (!Accept()) return {kDeferred};
      budget_->growth -= std::max<int64_t>(draft_.verdict.growth, 0);
      return draft_.verdict;
    }
    const Price& price = draft_.price;
    const size_t kept = CountAffordable(price, terms, budget_->growth);
    for (const Price::Part& part : std::span(price.parts).subspan(kept)) refused.insert(part.edge);
    if (draft_.verdict.kind == kNoGain || kept == 0 || refused.size() == refused_before) {
      return *whole;
    }
  }
}

}  // namespace cfgkit::jump_threading
