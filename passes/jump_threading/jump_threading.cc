#include "passes/jump_threading/jump_threading.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/support/status_macros.h"
#include "passes/jump_threading/cost_model.h"
#include "passes/jump_threading/prospects.h"
#include "passes/jump_threading/threader.h"
#include "passes/utils/cleanup.h"

namespace cfgkit {
namespace jump_threading {
namespace {

constexpr PassOptionInfo kOptions[] = {
    {"threshold", PassOptionInfo::Kind::kNumber,
     "Instructions that may be copied for each one of dispatching saved (default 4)"},
};
// In PostgreSQL, 2 decides 950 branches for 182 more instructions, 4 decides 1,430 for 1,740, and 8
// decides 2,354 for 7,107. With 1 or 16, 19 scanners and state machines run 0.3 or 0.4% more.
constexpr uint32_t kThreshold = 4;
// PostgreSQL as `optsize` loses 457 instructions; with 0 it loses 436, and with a half it gains
// 182.
constexpr double kShareForSize = 0.25;
// Neighbouring branches take a round each. In PostgreSQL, 2 decide 2% fewer branches, and 32 no
// more.
constexpr int kMostRounds = 8;

// Whether there is plainly a dead block, a constant branch, an idle block or a chain of blocks.
bool IsUntidy(const IrView& ir) {
  const Body& body = ir.body();
  return std::ranges::any_of(body.blocks(), [&](BlockId block) {
    const size_t ways = body.out_edges(block).size();
    if (body.in_edges(block).empty() && block != kEntryBlock) return true;
    if (ways != 1) return ways != 0 && internal::BranchCondition(body, block).is_constant();
    const BlockId next = body.successor(block, 0);
    if (body.in_edges(next).size() == 1) return true;
    const std::span<const InstId> insts = body.insts(block);
    const auto is_debug = [&](InstId inst) { return ir.IsDebug(inst); };
    return body.in_edges(block).size() == 1 &&
           std::all_of(insts.begin(), insts.end() - 1, is_debug) && body.phis(next).empty();
  });
}

class JumpThreading : public FunctionPass, Strategy {
 public:
  explicit JumpThreading(const PassOptions& options)
      : threshold_(options.Number("threshold", kThreshold)) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    bool changed = false;
    if (IsUntidy(IrView(module, body))) {
      Editor editor(module, body);
      changed = internal::SimplifyControlFlow(editor);
      editor.Finish();
    }
    if (body.blocks().size() < 3) return changed;

    const IrView ir(module, body);
    is_minsize_ = ir.FunctionHas(AttributeKind::kMinSize);
    terms_.threshold = is_minsize_ ? 0 : threshold_ * (PrefersSize(ir) ? kShareForSize : 1);
    // Only a bound: in PostgreSQL, a share of 0 decides 4% fewer branches, and 4 no more.
    Budget budget = threader_.StartFunction(ir, 10 * threshold_, 0.5);
    is_settled_.Assign(0);
    size_t branches = 0;
    is_deferred_ = true;
    for (int round = 0; is_deferred_ && round < kMostRounds; ++round) {
      is_deferred_ = false;
      is_settled_.Grow(body.inst_count());
      CFGKIT_ASSIGN_OR_RETURN(const bool threaded,
                              threader_.Run(module, body, *this, budget, report));
      if (!threaded) break;
      branches += threaded_;
    }
    if (branches != 0 && report.wants_remarks()) {
      report.Add(
          Remark::Kind::kApplied, body.function(),
          "threaded " + std::to_string(branches) + (branches == 1 ? " branch" : " branches"));
    }
    return changed || branches != 0;
  }

 private:
  // The instructions that an attempt adds have no entry, as the next attempt uses their ids again.
  bool IsSettled(InstId terminator) const {
    return terminator.index() < is_settled_.size() && is_settled_[terminator];
  }
  void SetSettled(InstId terminator, bool is_settled) {
    if (terminator.index() < is_settled_.size()) is_settled_[terminator] = is_settled;
  }

  // A select is a branch too, and worth unfolding where some edge into its block decides it.
  static void AddDecidedSelects(Workspace& workspace, BlockId block, std::vector<InstId>& choices) {
    const Body& body = workspace.body();
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kSelect || !IsChoice(workspace.ir(), inst)) continue;
      bool is_decided = false;
      const auto check = [&](ValueId term) {
        is_decided |= workspace.IsPhi(term) && workspace.BlockOf(term) == block &&
                      std::ranges::any_of(body.operands(term.inst()), &ValueId::is_constant);
      };
      workspace.evaluator().ForEachTerm(body.operand(inst, 0), check, /*depth=*/1);
      if (is_decided && body.inst(inst).type != kInt1Type) choices.push_back(inst);
    }
  }

  Sources FindSources(Workspace& workspace, DataLayout* layout) override {
    const Body& body = workspace.body();
    std::vector<InstId> selects;
    branches_.clear();
    for (Node node : workspace.cycles().order()) {
      const BlockId block(node);
      if (IsSettled(body.terminator(block))) continue;
      if (internal::BranchCondition(body, block)) branches_.push_back(block);
      if (body.in_edges(block).size() > 1 && !body.phis(block).empty() &&
          !workspace.cycles().IsHeader(node)) {
        AddDecidedSelects(workspace, block, selects);
      }
    }
    Sources sources = source_finder_.Find(workspace, layout, branches_, Reach::kOwnPhis);
    sources.choices.insert(sources.choices.end(), selects.begin(), selects.end());
    if (is_minsize_) sources.choices.clear();
    return sources;
  }

  Verdict::Kind Try(Planner& planner, BlockId block) const {
    Request request = {.branches = {&block, 1}, .copying = Copying::kNoLoopEntry};
    const Verdict::Kind kind = planner.Try(request, terms_).kind;
    if (kind != Verdict::Kind::kTooCostly) return kind;
    request.copying = Copying::kOnlyBranches;
    return planner.Try(request, terms_).kind;
  }

  void MakeRequests(Workspace& workspace, Planner& planner) override {
    const Body& body = workspace.body();
    prospects_.Start(workspace);
    for (Node node : workspace.cycles().order()) {
      const BlockId block(node);
      const InstId terminator = body.terminator(block);
      if (!IsSettled(terminator)) {
        const Verdict::Kind kind =
            prospects_.MayBeDecided(block) ? Try(planner, block) : Verdict::Kind::kNothingKnown;
        is_deferred_ |= kind == Verdict::Kind::kDeferred;
        SetSettled(terminator,
                   kind != Verdict::Kind::kThreaded && kind != Verdict::Kind::kDeferred);
      }
      prospects_.NoteBranch(block);
    }
    threaded_ = planner.plans().size();
  }

  int64_t threshold_;
  Threader threader_;
  SourceFinder source_finder_;
  Prospects prospects_;
  std::vector<BlockId> branches_;
  IdMap<InstId, uint8_t> is_settled_;  // Terminators that need not be tried again.
  Terms terms_;
  bool is_minsize_ = false;
  bool is_deferred_ = false;
  size_t threaded_ = 0;  // By the latest requests.
};

}  // namespace
}  // namespace jump_threading

constexpr PassInfo kJumpThreadingPass = {
    .name = "jump-threading",
    .summary = "Takes edges past the branches that a phi, a store or an earlier branch decides",
    .options = jump_threading::kOptions,
    .optimizes = true,
    .make_function_pass = MakeFunctionPass<jump_threading::JumpThreading>,
};

}  // namespace cfgkit
