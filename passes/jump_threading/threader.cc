#include "passes/jump_threading/threader.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "cfg/ir/editor.h"
#include "cfg/support/status_macros.h"
#include "passes/jump_threading/guesses.h"
#include "passes/jump_threading/shadow_memory.h"
#include "passes/jump_threading/unfolding.h"
#include "passes/utils/cleanup.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::jump_threading {
namespace {

// After this many attempts to leave only the useful choices unfolded, none is. In PostgreSQL, 1
// unfolds 10% fewer selects, and 8 no more.
constexpr int kMostAttempts = 3;
// A branch runs no more instructions than a select, but one of its arms must jump. In PostgreSQL, 1
// threads 53 machines of 59, and 0 no more, with 2% more copies.
constexpr double kSelectToll = 0.5;

// The choices whose value some plan makes use of, or whose branch it decides.
std::vector<InstId> UsefulChoices(const Body& body, std::span<const Plan> plans,
                                  std::span<const Unfolding> unfoldings) {
  absl::flat_hash_set<InstId> used;
  for (const Plan& plan : plans) {
    for (const Plan::Constant& constant : plan.constants) used.insert(constant.inst);
    for (const Plan::Version& version : plan.versions) {
      if (version.only_edge) used.insert(body.terminator(version.block));
    }
  }
  std::vector<InstId> useful;
  for (const Unfolding& each : unfoldings) {
    if (used.contains(each.choice) || used.contains(each.branch)) useful.push_back(each.choice);
  }
  return useful;
}

}  // namespace

Budget Threader::StartFunction(const IrView& ir, int64_t least_growth, double share) {
  workspace_.ForgetOdds();
  // Only a bound on work: with a tenth or ten times of either, PostgreSQL is threaded as much. So
  // the rates at which other work is counted in steps need only be rough.
  constexpr int64_t kLeastSteps = 200'000;
  constexpr int64_t kStepsForEachInst = 100;
  int64_t size = 0;
  for (BlockId block : ir.body().blocks()) {
    size += std::ssize(ir.body().out_edges(block)) + CountWithoutDebug(ir, block);
  }
  return {least_growth + static_cast<int64_t>(share * static_cast<double>(size)),
          kLeastSteps + kStepsForEachInst * size};
}

GpuTarget Threader::GpuOf(const Module& module) {
  if (!gpu_) gpu_ = GpuTargetOf(module);
  return *gpu_;
}

DataLayout* Threader::LayoutOf(const Module& module) {
  if (!layout_) layout_.emplace(DataLayout::CertainFor(module));
  return layout_->ok() ? &**layout_ : nullptr;
}

// Returns whether there is a plan.
bool Threader::MakePlans(Builder& builder, const Sources& sources, Strategy& strategy,
                         Budget& budget) {
  if (!sources.cells.empty()) {
    int64_t steps = budget.steps / 4;
    budget.steps -= steps;
    ShadowCells(workspace_, builder, *LayoutOf(builder.module()), sources.cells, steps);
    budget.steps += steps;
  }
  planner_.Start(workspace_, budget);
  strategy.MakeRequests(workspace_, planner_);
  return !planner_.plans().empty();
}

absl::Status Threader::ApplyPlans(const Module& module, Body& body, PassReport& report) {
  for (const Plan& plan : planner_.plans()) {
    report.Count("blocks copied", std::ranges::count(plan.versions, true, &Plan::Version::is_copy));
    report.Count("branches decided", std::ranges::count_if(plan.versions, [](const auto& version) {
                   return static_cast<bool>(version.only_edge);
                 }));
  }
  const internal::LoopHints hints(body);
  Editor editor(module, body);
  CFGKIT_RETURN_IF_ERROR(Apply(planner_.plans(), editor, repair_));
  workspace_.RememberOdds(body);
  hints.DropMisplaced(body);
  internal::RemoveDeadValues(editor);
  internal::RemoveTrivialPhis(editor);
  internal::SimplifyControlFlow(editor);
  editor.Finish();
  return absl::OkStatus();
}

absl::StatusOr<bool> Threader::Run(const Module& module, Body& body, Strategy& strategy,
                                   Budget& budget, PassReport& report) {
  const int64_t growth = budget.growth;
  workspace_.Start(IrView(module, body), GpuOf(module));
  Sources sources = strategy.FindSources(workspace_, LayoutOf(module));
  if (!module.dialect().Has(Feature::kFreeze)) sources.choices.clear();

  // Which choices are worth unfolding is known only afterwards, so that is tried on a copy.
  for (int attempt = 1; !sources.choices.empty(); ++attempt) {
    Body trial = body.Clone();
    Editor editor(module, trial);
    const std::vector<Unfolding> unfoldings = Unfold(editor, sources.choices);
    workspace_.Start(editor.ir(), *gpu_);
    for (const Unfolding& each : unfoldings) {
      workspace_.SetToll(each.choice, IsGuess(body, each.choice) ? kGuessToll : kSelectToll);
    }
    if (!MakePlans(editor, sources, strategy, budget)) return false;
    sources.choices = UsefulChoices(trial, planner_.plans(), unfoldings);
    if (!unfoldings.empty() && sources.choices.size() == unfoldings.size()) {
      body = std::move(trial);
      break;
    }
    budget.growth = growth;
    if (attempt == kMostAttempts) sources.choices.clear();
    if (sources.choices.empty()) workspace_.Start(IrView(module, body), *gpu_);
  }
  Builder builder(module, body);
  if (sources.choices.empty() && !MakePlans(builder, sources, strategy, budget)) return false;
  report.Count("selects unfolded", std::ssize(sources.choices));
  CFGKIT_RETURN_IF_ERROR(ApplyPlans(module, body, report));
  return true;
}

}  // namespace cfgkit::jump_threading
