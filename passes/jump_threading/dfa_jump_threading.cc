#include "passes/jump_threading/dfa_jump_threading.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "cfg/support/status_macros.h"
#include "passes/jump_threading/cost_model.h"
#include "passes/jump_threading/machine_remarks.h"
#include "passes/jump_threading/machines.h"
#include "passes/jump_threading/scout.h"
#include "passes/jump_threading/threader.h"

namespace cfgkit {
namespace jump_threading {
namespace {

constexpr PassOptionInfo kMachineOptions[] = {
    {"threshold", PassOptionInfo::Kind::kNumber,
     "Instructions that may be copied for each one of dispatching saved (default 16)"},
    {"max-growth", PassOptionInfo::Kind::kNumber,
     "Instructions that a function may gain (default: 1000 and 4 times its size)"},
    {"irreducible", PassOptionInfo::Kind::kFlag,
     "Allows irreducible loops on GPU and WebAssembly targets too"},
};
constexpr uint32_t kMachineThreshold = 16;
constexpr double kMachineShareForSize = 0.125;
// Machines that share blocks take a round each.
constexpr int kMostMachineRounds = 8;

class DfaJumpThreading : public FunctionPass, Strategy {
 public:
  explicit DfaJumpThreading(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const IrView ir(module, body);
    remarks_.reset();
    if (report.wants_remarks()) remarks_.emplace(ir);
    candidates_ = scout_.Find(ir, threader_.LayoutOf(module));
    const bool is_minsize = ir.FunctionHas(AttributeKind::kMinSize);
    int rounds = 0;
    if (!candidates_.empty() && !is_minsize) {
      CFGKIT_ASSIGN_OR_RETURN(rounds, RunRounds(module, body, report));
    }
    if (remarks_) {
      remarks_->Report(is_minsize ? "the function is minsize"
                                  : "no path round the loop sets its condition to a constant",
                       report);
    }
    return rounds != 0;
  }

 private:
  // Returns how many rounds changed the body.
  absl::StatusOr<int> RunRounds(const Module& module, Body& body, PassReport& report) {
    const IrView ir(module, body);
    const bool needs_structure =
        threader_.GpuOf(module) != GpuTarget::kNone || module.header().triple.starts_with("wasm");
    terms_ = {options_.Number("threshold", kMachineThreshold) *
                  (PrefersSize(ir) ? kMachineShareForSize : 1),
              needs_structure && !options_.Has("irreducible")};
    Budget budget = Threader::BudgetFor(ir, 1000, 4);
    if (options_.Has("max-growth")) budget.growth = options_.Number("max-growth", 0);

    int rounds = 0;
    for (is_deferred_ = true; is_deferred_ && rounds < kMostMachineRounds; ++rounds) {
      is_deferred_ = false;
      if (rounds != 0) candidates_ = scout_.Find(ir, threader_.LayoutOf(module));
      CFGKIT_ASSIGN_OR_RETURN(const bool changed,
                              threader_.Run(module, body, *this, budget, report));
      if (!changed) break;
      report.Count("machines threaded", threaded_);
      if (remarks_) remarks_->Commit();
    }
    return rounds;
  }

  bool IsCandidate(const Body& body, BlockId block) const {
    return std::ranges::binary_search(candidates_, body.terminator(block));
  }

  void FindBranchesInCycles(const Workspace& workspace) {
    branches_.clear();
    for (BlockId block : workspace.body().blocks()) {
      if (workspace.IsInCycle(block) && internal::BranchCondition(workspace.body(), block)) {
        branches_.push_back(block);
      }
    }
  }

  Sources FindSources(Workspace& workspace, DataLayout* layout) override {
    FindBranchesInCycles(workspace);
    std::erase_if(branches_, [&](BlockId block) { return !IsCandidate(workspace.body(), block); });
    return source_finder_.Find(workspace, layout, branches_, Reach::kCycles);
  }

  void MakeRequests(Workspace& workspace, Planner& planner) override {
    threaded_ = 0;
    if (remarks_) remarks_->DropSuccesses();
    std::vector<Cycle> changed_cycles;
    FindBranchesInCycles(workspace);
    const auto is_candidate = [&](BlockId block) { return IsCandidate(workspace.body(), block); };
    for (const Machine& machine : machine_finder_.Find(workspace, branches_)) {
      if (std::ranges::none_of(machine.branches, is_candidate)) continue;
      const StateValues state = machine_finder_.StateOf(machine);
      const Request request = {machine.branches, workspace.cycles().nodes(machine.cycle), &state};
      // Each plan is checked for irreducible loops as if it were alone in its cycle.
      const bool must_wait = planner.IsBusy(machine.branches.front()) ||
                             std::ranges::count(changed_cycles, machine.outermost) != 0;
      const Verdict verdict =
          must_wait ? Verdict{Verdict::Kind::kDeferred} : planner.Try(request, terms_);
      is_deferred_ |= verdict.kind == Verdict::Kind::kDeferred;
      if (verdict.kind == Verdict::Kind::kThreaded) {
        ++threaded_;
        if (terms_.keep_reducible) changed_cycles.push_back(machine.outermost);
      }
      if (remarks_) remarks_->Note(workspace.ir(), machine, verdict);
    }
  }

  PassOptions options_;
  Threader threader_;
  Scout scout_;
  std::span<const InstId> candidates_;
  SourceFinder source_finder_;
  MachineFinder machine_finder_;
  std::vector<BlockId> branches_;
  Terms terms_;
  std::optional<MachineRemarks> remarks_;
  int64_t threaded_ = 0;  // By the latest requests.
  bool is_deferred_ = false;
};

}  // namespace
}  // namespace jump_threading

constexpr PassInfo kDfaJumpThreadingPass = {
    .name = "dfa-jump-threading",
    .summary = "Makes each arm of a state machine jump straight to the next",
    .options = jump_threading::kMachineOptions,
    .optimizes = true,
    .make_function_pass = MakeFunctionPass<jump_threading::DfaJumpThreading>,
};

}  // namespace cfgkit
