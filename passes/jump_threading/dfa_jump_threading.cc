#include "passes/jump_threading/dfa_jump_threading.h"

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/support/status_macros.h"
#include "passes/jump_threading/cost_model.h"
#include "passes/jump_threading/guesses.h"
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
// Of 19 scanners and state machines, two run 44% more instructions with 4; from 8 to 64 all run as
// many. Kept reducible, one runs 6% more with 8, and one 25% more with 32. In PostgreSQL, 8 threads
// 44 machines, 16 threads 59, and 64 threads 60.
constexpr uint32_t kMachineThreshold = 16;
// PostgreSQL as `optsize` gains 201 instructions for 28 machines; with a quarter, 433 for 36; and
// with all, 1,870 for 59.
constexpr double kMachineShareForSize = 0.125;
// Machines that share blocks take a round each. In PostgreSQL, 1 threads 54 machines of 59, and 2
// to 32 all.
constexpr int kMostMachineRounds = 8;
// A narrower dispatch costs hardly more than the guess would. With 2, PostgreSQL has no more
// machines threaded.
constexpr size_t kFewestWaysForGuess = 4;

class DfaJumpThreading : public FunctionPass, Strategy {
 public:
  explicit DfaJumpThreading(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    const IrView ir(module, body);
    remarks_.reset();
    if (report.wants_remarks()) remarks_.emplace(ir);
    candidates_ = scout_.Find(ir, threader_.LayoutOf(module));
    const bool is_minsize = ir.FunctionHas(AttributeKind::kMinSize);
    bool changed = false;
    if (!candidates_.empty() && !is_minsize) {
      CFGKIT_ASSIGN_OR_RETURN(changed, Thread(module, body, report));
    }
    if (remarks_) {
      remarks_->Report(body,
                       is_minsize ? "the function is minsize"
                                  : "no path round the loop sets its condition to a constant",
                       report);
    }
    return changed;
  }

 private:
  // What is certain comes first, so that only the paths that still reach a dispatch pay for a
  // guess.
  absl::StatusOr<bool> Thread(const Module& module, Body& body, PassReport& report) {
    const IrView ir(module, body);
    const bool needs_structure =
        threader_.GpuOf(module) != GpuTarget::kNone || module.header().triple.starts_with("wasm");
    const double threshold = options_.Number("threshold", kMachineThreshold);
    terms_ = {.threshold = threshold * (PrefersSize(ir) ? kMachineShareForSize : 1),
              .caution = kMachineThreshold / std::max<double>(threshold, kMachineThreshold),
              .keep_reducible = needs_structure && !options_.Has("irreducible"),
              .keep_whole_plan = remarks_.has_value()};
    // With a share of 1, a Ragel scanner runs 44% more instructions. A share of 16, or a least
    // growth from 100 to 100,000, changes neither the 19 programs nor PostgreSQL.
    budget_ = threader_.StartFunction(ir, 1000, 4);
    if (options_.Has("max-growth")) budget_.growth = options_.Number("max-growth", 0);
    has_state_in_memory_ = is_guessing_ = false;
    CFGKIT_ASSIGN_OR_RETURN(const bool changed, RunRounds(module, body, report));
    if (!has_state_in_memory_ || !module.dialect().Has(Feature::kFreeze)) return changed;
    CFGKIT_ASSIGN_OR_RETURN(const bool guessed, ThreadGuesses(module, body, report));
    return changed || guessed;
  }

  absl::StatusOr<bool> ThreadGuesses(const Module& module, Body& body, PassReport& report) {
    DataLayout* layout = threader_.LayoutOf(module);
    candidates_ = scout_.Find(IrView(module, body), layout);
    unguessed_.Start(IrView(module, body), threader_.GpuOf(module));
    FindBranchesInCycles(unguessed_);
    std::erase_if(branches_, [&](BlockId block) {
      return !IsCandidate(body, block) || body.out_edges(block).size() < kFewestWaysForGuess;
    });
    const Sources sources = source_finder_.Find(unguessed_, layout, branches_, Reach::kCycles);
    if (sources.cells.empty()) return false;
    Body trial = body.Clone();
    Editor editor(module, trial);
    CFGKIT_ASSIGN_OR_RETURN(const bool has_guesses, AddGuesses(unguessed_, *layout, sources.cells,
                                                               budget_.steps / 4, editor));
    if (!has_guesses) return false;
    is_guessing_ = true;
    CFGKIT_ASSIGN_OR_RETURN(const bool changed, RunRounds(module, trial, report));
    if (!changed) return false;
    body = std::move(trial);
    Editor tidier(module, body);
    RemoveGuesses(tidier);
    return true;
  }

  absl::StatusOr<bool> RunRounds(const Module& module, Body& body, PassReport& report) {
    int rounds = 0;
    for (is_deferred_ = true; is_deferred_ && rounds < kMostMachineRounds; ++rounds) {
      is_deferred_ = false;
      if (rounds != 0) candidates_ = scout_.Find(IrView(module, body), threader_.LayoutOf(module));
      CFGKIT_ASSIGN_OR_RETURN(const bool changed,
                              threader_.Run(module, body, *this, budget_, report));
      if (!changed) break;
      report.Count(is_guessing_ ? "machines threaded on a guess" : "machines threaded", threaded_);
      if (remarks_) remarks_->Commit();
    }
    return rounds != 0;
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
    Sources sources = source_finder_.Find(workspace, layout, branches_, Reach::kCycles);
    has_state_in_memory_ |= !sources.cells.empty();
    return sources;
  }

  void MakeRequests(Workspace& workspace, Planner& planner) override {
    threaded_ = 0;
    if (remarks_) remarks_->StartRequests();
    const CycleNest& cycles = workspace.cycles();
    std::vector<Cycle> changed_cycles;
    FindBranchesInCycles(workspace);
    const auto is_candidate = [&](BlockId block) { return IsCandidate(workspace.body(), block); };
    for (const Machine& machine : machine_finder_.Find(workspace, branches_)) {
      if (std::ranges::none_of(machine.branches, is_candidate)) continue;
      if (is_guessing_ && !machine.is_guessed) continue;
      const StateValues state = machine_finder_.StateOf(machine);
      const Request request = {machine.branches, cycles.nodes(machine.cycle), &state};
      // Each plan is checked for irreducible loops as if it were alone in its cycle.
      const auto overlaps = [&](Cycle other) {
        return cycles.Contains(other, cycles.header(machine.cycle)) ||
               cycles.Contains(machine.cycle, cycles.header(other));
      };
      const bool must_wait =
          planner.IsBusy(machine.branches.front()) || std::ranges::any_of(changed_cycles, overlaps);
      const Verdict verdict =
          must_wait ? Verdict{Verdict::Kind::kDeferred} : planner.Try(request, terms_);
      is_deferred_ |= verdict.kind == Verdict::Kind::kDeferred;
      if (verdict.kind == Verdict::Kind::kThreaded) {
        ++threaded_;
        if (terms_.keep_reducible) changed_cycles.push_back(machine.cycle);
      }
      if (remarks_) remarks_->Note(workspace, machine, verdict, planner);
    }
  }

  PassOptions options_;
  Threader threader_;
  Scout scout_;
  std::span<const InstId> candidates_;
  SourceFinder source_finder_;
  MachineFinder machine_finder_;
  std::vector<BlockId> branches_;
  Workspace unguessed_;
  Terms terms_;
  Budget budget_;
  std::optional<MachineRemarks> remarks_;
  int64_t threaded_ = 0;  // By the latest requests.
  bool is_deferred_ = false;
  bool has_state_in_memory_ = false;
  bool is_guessing_ = false;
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
