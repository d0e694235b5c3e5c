#include "passes/threading/jump_threading.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/status_macros.h"
#include "passes/cleanup/cleanup.h"
#include "passes/threading/cost_model.h"
#include "passes/threading/threader.h"

namespace cfgkit {
namespace threading {
namespace {

constexpr PassOptionInfo kOptions[] = {
    {"threshold", PassOptionInfo::Kind::kNumber,
     "Instructions that may be copied for each one of dispatching saved (default 6)"},
};
constexpr uint32_t kThreshold = 6;
constexpr double kShareForSize = 0.25;
// Neighbouring branches take a round each, and one threaded edge may decide another.
constexpr int kMostRounds = 8;

class JumpThreading : public FunctionPass, Strategy {
 public:
  explicit JumpThreading(const PassOptions& options)
      : threshold_(options.Number("threshold", kThreshold)) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    Editor editor(module, body);
    bool changed = internal::SimplifyControlFlow(editor);
    editor.Finish();
    if (body.blocks().size() < 3) return changed;

    const IrView ir(module, body);
    is_minsize_ = ir.FunctionHas(AttributeKind::kMinSize);
    terms_.threshold = is_minsize_ ? 0 : threshold_ * (PrefersSize(ir) ? kShareForSize : 1);
    Budget budget = Threader::BudgetFor(ir, 10 * threshold_, 0.5);
    int64_t branches = 0;
    for (int round = 0; round < kMostRounds; ++round) {
      CFGKIT_ASSIGN_OR_RETURN(const bool threaded,
                              threader_.Run(module, body, *this, budget, report));
      if (!threaded) break;
      changed = true;
      branches += threaded_;
    }
    if (branches != 0 && report.wants_remarks()) {
      report.Add(
          Remark::Kind::kApplied, body.function(),
          "threaded " + std::to_string(branches) + (branches == 1 ? " branch" : " branches"));
    }
    return changed;
  }

 private:
  void FindBranches(const Workspace& workspace) {
    branches_.clear();
    for (Node node : workspace.cycles().order()) {
      if (internal::BranchCondition(workspace.body(), BlockId(node))) branches_.emplace_back(node);
    }
  }

  // A select is a branch too, and worth unfolding where some edge into its block decides it.
  static bool IsDecidedByPhi(Workspace& workspace, InstId select, BlockId block) {
    const Body& body = workspace.body();
    bool is_decided = false;
    workspace.evaluator().ForEachTerm(
        body.operand(select, 0),
        [&](ValueId term) {
          is_decided |= workspace.IsPhi(term) && workspace.BlockOf(term) == block &&
                        std::ranges::any_of(body.operands(term.inst()), &ValueId::is_constant);
        },
        /*depth=*/1);
    return is_decided;
  }

  Sources FindSources(Workspace& workspace, DataLayout* layout) override {
    const Body& body = workspace.body();
    FindBranches(workspace);
    Sources sources = source_finder_.Find(workspace, layout, branches_, /*only_in_cycles=*/false);
    for (Node node : workspace.cycles().order()) {
      const BlockId block(node);
      if (body.phis(block).empty() || workspace.cycles().IsHeader(node)) continue;
      for (InstId inst : body.insts(block)) {
        if (body.opcode(inst) == Opcode::kSelect && IsChoice(workspace.ir(), inst) &&
            body.inst(inst).type != kInt1Type && IsDecidedByPhi(workspace, inst, block)) {
          sources.choices.push_back(inst);
        }
      }
    }
    if (is_minsize_) sources.choices.clear();
    return sources;
  }

  uint32_t& TestersOf(ValueId value) {
    return value.is_inst() ? testers_[value.inst()] : argument_testers_[value.index()];
  }

  // Counts the branches that each value has a part in.
  void CountTesters(Workspace& workspace) {
    testers_.Assign(workspace.body().inst_count());
    argument_testers_.assign(workspace.ir().function_type().members.size(), 0);
    for (BlockId block : branches_) {
      workspace.evaluator().ForEachTerm(internal::BranchCondition(workspace.body(), block),
                                        [&](ValueId term) { ++TestersOf(term); });
    }
  }

  // Something can be known of a condition only from a phi, a store or another branch.
  bool MayBeDecided(Workspace& workspace, BlockId block) {
    const Body& body = workspace.body();
    bool may = false;
    workspace.evaluator().ForEachTerm(internal::BranchCondition(body, block), [&](ValueId term) {
      const bool is_load = term.is_inst() && body.opcode(term.inst()) == Opcode::kLoad;
      may |= TestersOf(term) > 1 || workspace.IsPhi(term) ||
             (is_load && !workspace.evaluator().Inputs(term).empty());
    });
    return may;
  }

  void MakeRequests(Workspace& workspace, Planner& planner) override {
    FindBranches(workspace);
    CountTesters(workspace);
    for (const BlockId& block : branches_) {
      if (block == kEntryBlock || planner.IsBusy(block) || !MayBeDecided(workspace, block))
        continue;
      Request request = {.branches = {&block, 1}, .copying = Copying::kNoLoopEntry};
      if (planner.Try(request, terms_).kind != Verdict::Kind::kTooCostly) continue;
      request.copying = Copying::kOnlyBranches;
      planner.Try(request, terms_);
    }
    threaded_ = std::ssize(planner.plans());
  }

  int64_t threshold_;
  Threader threader_;
  SourceFinder source_finder_;
  std::vector<BlockId> branches_;
  IdMap<InstId, uint32_t> testers_;
  std::vector<uint32_t> argument_testers_;
  Terms terms_;
  bool is_minsize_ = false;
  int64_t threaded_ = 0;  // By the latest requests.
};

}  // namespace
}  // namespace threading

constexpr PassInfo kJumpThreadingPass = {
    .name = "jump-threading",
    .summary = "Takes edges past the branches that a phi, a store or an earlier branch decides",
    .options = threading::kOptions,
    .optimizes = true,
    .make_function_pass = threading::MakePass<threading::JumpThreading>,
};

}  // namespace cfgkit
