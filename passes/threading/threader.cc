#include "passes/threading/threader.h"

#include <algorithm>
#include <span>
#include <utility>

#include "absl/container/flat_hash_set.h"
#include "cfg/ir/editor.h"
#include "cfg/status_macros.h"
#include "passes/cleanup/cleanup.h"
#include "passes/threading/shadow_memory.h"
#include "passes/threading/unfolding.h"

namespace cfgkit::threading {
namespace {

// After this many attempts to leave only the useful choices unfolded, none is.
constexpr int kMostAttempts = 3;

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

Budget Threader::BudgetFor(const IrView& ir, int64_t least_growth, double share) {
  constexpr int64_t kLeastSteps = 200'000;
  constexpr int64_t kStepsForEachInst = 100;
  int64_t size = 0;
  for (BlockId block : ir.body().blocks()) {
    size += std::ssize(ir.body().out_edges(block));
    for (InstId inst : ir.body().insts(block)) size += ir.IsDebug(inst) ? 0 : 1;
  }
  return {least_growth + static_cast<int64_t>(share * static_cast<double>(size)),
          kLeastSteps + kStepsForEachInst * size};
}

GpuTarget Threader::GpuOf(const Module& module) {
  if (!gpu_) {
    gpu_ = GpuTargetOf(module);
    absl::StatusOr<DataLayout> layout = DataLayout::Of(module);
    if (layout.ok()) layout_ = *std::move(layout);
  }
  return *gpu_;
}

// Returns whether there is a plan.
bool Threader::MakePlans(Strategy& strategy, Budget& budget, int64_t growth) {
  budget.growth = growth;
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
  Editor editor(module, body);
  CFGKIT_RETURN_IF_ERROR(Apply(planner_.plans(), editor, repair_));
  do {
    internal::RemoveDeadValues(editor);
  } while (internal::SimplifyControlFlow(editor));
  editor.Finish();
  return absl::OkStatus();
}

absl::StatusOr<bool> Threader::Run(const Module& module, Body& body, Strategy& strategy,
                                   Budget& budget, PassReport& report) {
  const int64_t growth = budget.growth;
  workspace_.Start(IrView(module, body), GpuOf(module));
  Sources sources = strategy.FindSources(workspace_, layout_ ? &*layout_ : nullptr);
  if (!module.dialect().Has(Feature::kFreeze)) sources.choices.clear();
  if (sources.choices.empty() && sources.cells.empty()) {
    if (!MakePlans(strategy, budget, growth)) return false;
    CFGKIT_RETURN_IF_ERROR(ApplyPlans(module, body, report));
    return true;
  }

  // Whether preparation pays is known only afterwards, so it is tried on a copy.
  for (int attempt = 1;; ++attempt) {
    Body trial = body.Clone();
    Editor editor(module, trial);
    std::vector<Unfolding> unfoldings;
    if (!sources.choices.empty()) unfoldings = Unfold(editor, sources.choices);
    workspace_.Start(editor.ir(), *gpu_);
    if (!sources.cells.empty()) ShadowCells(workspace_, editor, *layout_, sources.cells);
    if (!MakePlans(strategy, budget, growth)) return false;
    sources.choices = UsefulChoices(trial, planner_.plans(), unfoldings);
    if (sources.choices.size() == unfoldings.size()) {
      body = std::move(trial);
      break;
    }
    if (attempt == kMostAttempts) sources.choices.clear();
  }
  report.Count("selects unfolded", std::ssize(sources.choices));
  CFGKIT_RETURN_IF_ERROR(ApplyPlans(module, body, report));
  return true;
}

}  // namespace cfgkit::threading
