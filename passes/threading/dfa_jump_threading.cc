#include "passes/threading/dfa_jump_threading.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "cfg/status_macros.h"
#include "passes/threading/cost_model.h"
#include "passes/threading/machine_remarks.h"
#include "passes/threading/machines.h"
#include "passes/threading/threader.h"

namespace cfgkit {
namespace threading {
namespace {

constexpr PassOptionInfo kOptions[] = {
    {"threshold", PassOptionInfo::Kind::kNumber,
     "Instructions that may be copied for each one of dispatching saved (default 16)"},
    {"max-growth", PassOptionInfo::Kind::kNumber,
     "Instructions that a function may gain (default: 1000 and 4 times its size)"},
    {"irreducible", PassOptionInfo::Kind::kFlag,
     "Allows irreducible loops on GPU and WebAssembly targets too"},
};
constexpr uint32_t kThreshold = 16;
constexpr double kShareForSize = 0.125;
// Machines that share blocks take a round each.
constexpr int kMostRounds = 8;

// Every cycle has an edge that does not lead to a higher id.
bool MayHaveCycle(const Body& body) {
  for (EdgeId id : IdRange<EdgeId>(body.edge_count())) {
    if (body.edge(id).to <= body.edge(id).from) return true;
  }
  return false;
}

class DfaJumpThreading : public FunctionPass, Strategy {
 public:
  explicit DfaJumpThreading(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const IrView ir(module, body);
    remarks_.reset();
    if (report.wants_remarks()) remarks_.emplace(ir);
    if (!MayHaveCycle(body) || ir.FunctionHas(AttributeKind::kMinSize)) {
      if (remarks_) remarks_->Report("the function is minsize", report);
      return false;
    }
    const bool needs_structure =
        threader_.GpuOf(module) != GpuTarget::kNone || module.header().triple.starts_with("wasm");
    terms_ = {options_.Number("threshold", kThreshold) * (PrefersSize(ir) ? kShareForSize : 1),
              needs_structure && !options_.Has("irreducible")};
    Budget budget = Threader::BudgetFor(ir, 1000, 4);
    if (options_.Has("max-growth")) budget.growth = options_.Number("max-growth", 0);

    int rounds = 0;
    for (is_deferred_ = true; is_deferred_ && rounds < kMostRounds; ++rounds) {
      is_deferred_ = false;
      CFGKIT_ASSIGN_OR_RETURN(const bool changed,
                              threader_.Run(module, body, *this, budget, report));
      if (!changed) break;
      report.Count("machines threaded", threaded_);
      if (remarks_) remarks_->Commit();
    }
    if (remarks_)
      remarks_->Report("no path round the loop sets its condition to a constant", report);
    return rounds != 0;
  }

 private:
  std::span<const BlockId> BranchesInCycles(const Workspace& workspace) {
    branches_.clear();
    for (BlockId block : workspace.body().blocks()) {
      if (workspace.IsInCycle(block) && internal::BranchCondition(workspace.body(), block)) {
        branches_.push_back(block);
      }
    }
    return branches_;
  }

  Sources FindSources(Workspace& workspace, DataLayout* layout) override {
    return source_finder_.Find(workspace, layout, BranchesInCycles(workspace),
                               /*only_in_cycles=*/true);
  }

  void MakeRequests(Workspace& workspace, Planner& planner) override {
    threaded_ = 0;
    if (remarks_) remarks_->DropSuccesses();
    std::vector<Cycle> changed_cycles;
    for (const Machine& machine : machine_finder_.Find(workspace, BranchesInCycles(workspace))) {
      const StateValues state = machine_finder_.StateOf(machine);
      const Request request = {machine.branches, workspace.cycles().nodes(machine.cycle), &state};
      // Each plan is checked for irreducible loops as if it were alone in its cycle.
      const bool must_wait = planner.IsBusy(machine.branches.front()) ||
                             std::ranges::count(changed_cycles, machine.cycle) != 0;
      const Verdict verdict =
          must_wait ? Verdict{Verdict::Kind::kDeferred} : planner.Try(request, terms_);
      is_deferred_ |= verdict.kind == Verdict::Kind::kDeferred;
      if (verdict.kind == Verdict::Kind::kThreaded) {
        ++threaded_;
        if (terms_.keep_reducible) changed_cycles.push_back(machine.cycle);
      }
      if (remarks_) remarks_->Note(workspace.ir(), machine, verdict);
    }
  }

  PassOptions options_;
  Threader threader_;
  SourceFinder source_finder_;
  MachineFinder machine_finder_;
  std::vector<BlockId> branches_;
  Terms terms_;
  std::optional<MachineRemarks> remarks_;
  int64_t threaded_ = 0;  // By the latest requests.
  bool is_deferred_ = false;
};

}  // namespace
}  // namespace threading

constexpr PassInfo kDfaJumpThreadingPass = {
    .name = "dfa-jump-threading",
    .summary = "Makes each arm of a state machine jump straight to the next",
    .options = threading::kOptions,
    .optimizes = true,
    .make_function_pass = threading::MakePass<threading::DfaJumpThreading>,
};

}  // namespace cfgkit
