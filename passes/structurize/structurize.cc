#include "passes/structurize/structurize.h"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/convergence.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/depth_first.h"
#include "cfg/graph/structure/check_tree.h"
#include "cfg/graph/structure/nesting/clones.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/ir/block_cloner.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"
#include "passes/structurize/convergence_tokens.h"
#include "passes/structurize/empty_joins.h"
#include "passes/structurize/hazards.h"
#include "passes/structurize/merged_loops.h"
#include "passes/structurize/narrow_switches.h"
#include "passes/structurize/rewriting/fixed_edges.h"
#include "passes/structurize/rewriting/rewriter.h"
#include "passes/structurize/rewriting/rigid_edges.h"
#include "passes/structurize/setjmp_values.h"
#include "passes/structurize/single_exit.h"
#include "passes/structurize/tile_values.h"
#include "passes/structurize/tree_input.h"
#include "passes/structurize/uniform_regions.h"

namespace cfgkit {
namespace {

// The tree of the output may nest otherwise than the one that made it, and once in some thousand
// functions needs a selector again. After this many tries the function gets the strictest form,
// which can be nested in just one way, and fits every target.
constexpr int kMaxFreeRewrites = 2;
// This only keeps a fault from becoming a hang.
constexpr int kMaxRounds = 32;
// The innermost loop may need a guard, and a branch in that.
constexpr uint32_t kLevelsInLoop = 2;
// After `ccc`, `fastcc` and `coldcc` come the conventions of shader stages.
constexpr uint16_t kLastPlainConvention = 9;

constexpr Capabilities StrictestForm(const Capabilities& target) {
  return {.early_return = target.early_return};
}

// The one back edge of a loop that `continue` names is in its continuing part. A target that has
// none gets a form without `continue`.
StructurizeOptions WithUsableTarget(StructurizeOptions options) {
  const bool has_continuing = options.target.continuing && options.target.jumps != Jumps::kAny;
  if (options.unique_blocks && !has_continuing) options.target = StrictestForm(options.target);
  return options;
}

bool MayHaveTokens(const Module& module) {
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (global.is_function() && global.intrinsic->Has(CallTrait::kConvergenceControl)) return true;
  }
  return false;
}

bool IsConvergenceUndefined(const IrView& ir, const Uniformity& uniformity) {
  const CycleNest& cycles = uniformity.cycles();
  Cycle searched = kNoCycle;
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    if (!uniformity.HasDivergentEntry(cycle) ||
        (searched != kNoCycle && cycles.Contains(searched, cycles.header(cycle)))) {
      continue;
    }
    searched = cycle;
    const auto is_convergent = [&](Node node) { return HasConvergentCall(ir, BlockId(node)); };
    if (std::ranges::any_of(cycles.nodes(cycle), is_convergent)) return true;
  }
  return false;
}

}  // namespace

// Works in rounds, each of which looks at the body afresh and makes one kind of change, until the
// body fits. An obstacle is a FailedPrecondition error.
class FunctionStructurizer::Worker {
 public:
  Worker(const Module& module, StructurizeOptions options)
      : module_(module),
        options_(WithUsableTarget(std::move(options))),
        max_depth_(
            options_.max_depth.value_or(options_.unique_blocks ? kSpirvMaxDepth : kAnyDepth)),
        gpu_(GpuTargetOf(module)),
        may_be_convergent_(MayHaveConvergentCalls(module)),
        may_have_tokens_(may_be_convergent_ && MayHaveTokens(module)),
        calls_(module.global_count()) {
    uniformity_options_ = options_.uniformity.value_or(UniformityOptions());
    if (!uniformity_options_.target) uniformity_options_.target = gpu_;
  }

  absl::StatusOr<StructurizeResult> Run(Body& body) {
    if (options_.skip_uniform && (ListsConstructs() || options_.max_depth)) {
      return absl::InvalidArgumentError(
          "a function with uniform regions skipped has no constructs to list or limit");
    }
    if (body.out_edges(kEntryBlock).empty() && !ListsConstructs()) return StructurizeResult();
    body_ = &body;
    result_ = {};
    backup_.reset();
    absl::Status status = RunRounds();
    if (is_too_deep_ && max_depth_ > kLevelsInLoop) {
      CFGKIT_ASSIGN_OR_RETURN(const bool merged, StartAgainWithLoopsMerged());
      if (merged) status = RunRounds();
    }
    if (status.ok()) return std::move(result_);
    if (!absl::IsFailedPrecondition(status)) return status;
    if (backup_) body = *std::move(backup_);
    return StructurizeResult{.obstacle = std::string(status.message())};
  }

 private:
  enum class Progress : uint8_t { kFits, kChanged };

  IrView ir() const { return {module_, *body_}; }
  bool MustDescribeOutput() const {
    return ListsConstructs() || options_.check_trees || options_.max_depth;
  }
  const nesting::TreeBuilder& draft() const { return maker_.draft(); }
  Tree& tree() { return maker_.tree(); }
  bool ListsConstructs() const { return options_.list_constructs || options_.unique_blocks; }

  absl::Status RunRounds() {
    rewrites_ = 0;
    is_too_deep_ = false;
    may_bypass_ = true;
    may_clone_ = options_.clone_budget > 0;
    for (int round = 0; round < kMaxRounds; ++round) {
      CFGKIT_ASSIGN_OR_RETURN(const Progress progress, RunRound());
      if (progress == Progress::kChanged) continue;
      return BreaksRulesOfTokens()
                 ? absl::FailedPreconditionError("its convergence tokens would no longer nest")
                 : absl::OkStatus();
    }
    return absl::InternalError("rewriting does not settle");
  }

  // Which lanes meet depends on the loops, and the new paths would give any value a phi.
  absl::StatusOr<bool> StartAgainWithLoopsMerged() {
    if (backup_) *body_ = *std::move(backup_);
    result_ = {};
    BeginChanges();
    backup_ = body_->Clone();
    const auto is_convergent = [&](BlockId block) { return HasConvergentCall(ir(), block); };
    if (hazards_.pinned_values || hazards_.fixed_edges || hazards_.indirect_branches ||
        HasValuesThatCannotRide() || std::ranges::any_of(body_->blocks(), is_convergent)) {
      return false;
    }
    Editor editor(module_, *body_);
    editor.EraseUnreachableBlocks();
    editor.Finish();
    return rewriting::MergeInnerLoops(editor, max_depth_ - kLevelsInLoop, max_depth_);
  }

  absl::StatusOr<Progress> RunRound() {
    uniformity_.reset();
    input_.Compute(*body_);
    if (FitsForBeingReducible()) return Progress::kFits;
    // Only where an exit could stay inside its loop, or must, does the tree depend on convergence.
    // DraftUnlessItFits marks what it needs itself.
    const bool marks_all = may_have_tokens_ || (may_be_convergent_ && MustDescribeOutput() &&
                                                !options_.target.HasSingleExitLoops());
    const bool has_tokens =
        marks_all && input_.has_backward_edge() && input_.MarkConvergent(ir(), calls_);
    if (has_tokens || options_.unique_blocks) {
      if (Tidy(has_tokens)) return Progress::kChanged;
    }
    const bool several_exits =
        !options_.target.early_return && rewriting::HasSeveralExits(*body_, input_, search_);
    if (!several_exits) {
      if (MustDescribeOutput()) {
        CFGKIT_RETURN_IF_ERROR(BuildTree(ir(), /*to_rewrite=*/false));
      } else if (!DraftUnlessItFits()) {
        return Progress::kFits;
      }
      if (Fits()) return Progress::kFits;
    }
    if (options_.skip_uniform) {
      uniformity_.emplace(ir(), uniformity_options_);
      rewriting::UniformRegions regions(*body_, input_, *uniformity_);
      if (regions.keeps_all()) return Progress::kFits;
      if (regions.keeps_any() && (regions.keeps_exits() || !several_exits)) {
        return RewriteAround(regions);
      }
    }

    if (several_exits) {
      CFGKIT_RETURN_IF_ERROR(rewriting::CheckExitsCanMerge(ir(), input_, search_));
    }
    return Change(several_exits);
  }

  // Returns false, and has no draft, if the function is proved to fit. Without tokens, convergence
  // matters in few blocks: in a seventh of PostgreSQL's.
  bool DraftUnlessItFits() {
    const Graph& graph = input_.graph();
    maker_.Place(graph, OptionsForTree(/*to_rewrite=*/false));
    if (may_be_convergent_ && !may_have_tokens_ && draft().has_loops()) {
      bool is_swayed = false;
      for (Node node = 0; node < graph.size(); ++node) {
        if (maker_.HeedsConvergenceOf(node))
          is_swayed |= input_.MarkIfConvergent(node, ir(), calls_);
      }
      if (is_swayed) maker_.Place(graph, OptionsForTree(/*to_rewrite=*/false));
    }
    return maker_.WriteUnlessItFits(graph, OptionsForTree(/*to_rewrite=*/false));
  }

  // Makes the changes that are due whatever the tree is, and returns whether there were any.
  bool Tidy(bool has_tokens) {
    if (options_.unique_blocks) {
      search_.Compute(input_.graph());
      if (search_.preorder().size() < input_.graph().size() || rewriting::HasNarrowSwitch(*body_)) {
        BeginChanges();
        Editor editor(module_, *body_);
        if (!EraseUnreachable(editor, search_.preorder().size()))
          rewriting::ReplaceNarrowSwitches(editor);
        return true;
      }
    }
    if (!has_tokens) return false;
    const rewriting::ConvergenceTokens tokens(ir(), input_);
    // A loop that only its last branch may leave has no room for a return.
    const bool may_exit = options_.target.early_return &&
                          options_.target.jumps != Jumps::kTailExit &&
                          rewrites_ <= kMaxFreeRewrites;
    if (!tokens.MustSplit(may_exit)) return false;
    BeginChanges();
    Editor editor(module_, *body_);
    tokens.Split(editor, may_exit);
    return true;
  }

  // The tree keeps the region of a loop's token together, but not that of an anchor.
  bool BreaksRulesOfTokens() const {
    return result_.changed && hazards_.convergence_tokens &&
           !BodyVerifier().Verify(module_, *body_).ok();
  }

  // Where any jump is allowed, it takes no tree to see that.
  bool FitsForBeingReducible() {
    if (options_.target != kWasmTarget || MustDescribeOutput()) return false;
    if (!input_.has_backward_edge()) return true;
    cycles_.Compute(input_.graph());
    return cycles_.IsReducible();
  }

  // Takes the first step that is due.
  absl::StatusOr<Progress> Change(bool several_exits) {
    BeginChanges();
    Editor editor(module_, *body_);
    if (EraseUnreachable(editor,
                         several_exits ? search_.preorder().size() : draft().block_count())) {
      return Progress::kChanged;
    }
    if (several_exits) {
      if (hazards_.fixed_edges)
        CFGKIT_RETURN_IF_ERROR(rewriting::CheckNoExitIsInFunclet(ir(), input_));
      rewriting::MergeAllExits(editor);
      return Progress::kChanged;
    }
    if (hazards_.convergence_tokens &&
        rewriting::ConvergenceTokens(ir(), input_).ReplaceIdle(editor)) {
      return Progress::kChanged;
    }
    if (!options_.target.early_return && draft().exit_count() > 1 && draft().test_count() > 0 &&
        !hazards_.fixed_edges && rewriting::IsolateExits(editor, input_)) {
      return Progress::kChanged;
    }
    const bool makes_phis = draft().test_count() > 0 || hazards_.indirect_branches;
    if (makes_phis && HasValuesThatCannotRide()) return SetAsideValuesThatCannotRide(editor);
    if (hazards_.indirect_branches && hazards_.fixed_edges) {
      return absl::FailedPreconditionError("it has an indirectbr, and edges that cannot be split");
    }
    if (hazards_.indirect_branches) {
      CFGKIT_ASSIGN_OR_RETURN(const bool united, rewriting::UniteIndirectBranches(editor));
      if (united) return Progress::kChanged;
    }
    if (std::exchange(may_bypass_, false) && BypassEmptyJoins(editor)) return Progress::kChanged;
    if (std::exchange(may_clone_, false) && !hazards_.fixed_edges) {
      CFGKIT_RETURN_IF_ERROR(CloneJoins(editor));
      return Progress::kChanged;
    }
    const bool only_makes_unique = draft().test_count() == 0;
    if (only_makes_unique && tree()[0].op == TreeOp::kScope) {
      // The scope's header cannot come before the entry block.
      editor.SplitBlock(kEntryBlock, body_->insts(kEntryBlock).size() - 1);
      editor.Finish();
      return Progress::kChanged;
    }
    CFGKIT_RETURN_IF_ERROR(Rewrite(editor));
    if (!only_makes_unique) return MustLookAgain() ? Progress::kChanged : Progress::kFits;
    ListConstructs([&](Node node) { return body_->blocks()[node]; });
    return Progress::kFits;
  }

  // Chaining adds blocks, so it is done to a copy until that proves to need more.
  absl::StatusOr<Progress> RewriteAround(rewriting::UniformRegions& regions) {
    search_.Compute(input_.graph());
    Body trial = body_->Clone();
    Editor editor(module_, trial);
    regions.ChainKeptZones(editor, input_);
    input_.MarkConvergent(editor.ir(), calls_);
    CFGKIT_RETURN_IF_ERROR(BuildTree(editor.ir(), /*to_rewrite=*/false));
    if (draft().test_count() == 0) return Progress::kFits;
    BeginChanges();
    Editor original(module_, *body_);
    if (EraseUnreachable(original, search_.preorder().size())) return Progress::kChanged;
    if (HasValuesThatCannotRide()) return SetAsideValuesThatCannotRide(original);
    uniformity_.emplace(editor.ir(), uniformity_options_);
    CFGKIT_RETURN_IF_ERROR(Rewrite(editor));
    *body_ = std::move(trial);
    return Progress::kChanged;
  }

  TreeOptions OptionsForTree(bool to_rewrite) const {
    TreeOptions options = {
        .target = options_.target, .traits = input_.traits(), .max_depth = max_depth_};
    // The target's own way to nest that form may be too deep.
    if (rewrites_ > kMaxFreeRewrites && (to_rewrite || max_depth_ != kAnyDepth))
      options.target = StrictestForm(options_.target);
    if (!to_rewrite) return options;
    // Whoever has lowered a function's switches wants no new ones.
    options.target.selector_switch = hazards_.switches && rewrites_ <= kMaxFreeRewrites;
    options.exits_last = !options_.target.early_return;
    return options;
  }

  absl::Status BuildTree(const IrView& ir, bool to_rewrite) {
    maker_.Draft(input_.graph(), OptionsForTree(to_rewrite));
    return FinishDraft(ir, to_rewrite);
  }

  absl::Status FinishDraft(const IrView& ir, bool to_rewrite) {
    TreeOptions options = OptionsForTree(to_rewrite);
    absl::Status status;
    if (to_rewrite && maker_.has_long_row()) {
      const FrequencyHints hints = input_.Hints(ir);
      options.hints = &hints;
      status = maker_.Refine(input_.graph(), options);
    } else {
      status = maker_.LimitDepth(input_.graph(), options);
    }
    is_too_deep_ = !status.ok();
    if (is_too_deep_ || !options_.check_trees) return status;
    return CheckTree(input_.graph(), tree(), options.target);
  }

  bool Fits() {
    if (draft().test_count() > 0) return false;
    if (!ListsConstructs()) return true;
    wiring_.Compute(input_.graph(), tree(),
                    {.unique = options_.unique_blocks, .lists_constructs = true});
    for (Node node = 0; options_.unique_blocks && node < wiring_.size(); ++node) {
      if (wiring_.node(node).block != node) return false;
    }
    ListConstructs([&](Node node) { return input_.block(wiring_.node(node).block); });
    return true;
  }

  // Whether the output may still not fit; see kMaxFreeRewrites.
  bool MustLookAgain() const {
    return options_.target != kSimtTarget || hazards_.rigid_edges || MustDescribeOutput();
  }

  template <typename BlockOf>
  void ListConstructs(BlockOf block_of) {
    const auto at = [&](Node node) { return node == kNoNode ? BlockId() : block_of(node); };
    for (const internal::WiringConstruct& each : wiring_.constructs()) {
      Construct::Kind kind = Construct::Kind::kBranch;
      if (tree()[each.index].op == TreeOp::kLoop) kind = Construct::Kind::kLoop;
      if (tree()[each.index].op == TreeOp::kScope) kind = Construct::Kind::kScope;
      result_.constructs.push_back(
          {kind, at(each.header), at(each.merge), at(each.continue_target)});
    }
    result_.tree = options_.unique_blocks ? wiring_.ToTree(tree()) : tree();
  }

  // A plain function of a GPU library is rarely worth the analysis: all its arguments are
  // divergent.
  bool WantsUniformity(const IrView& ir) const {
    if (options_.uniformity || options_.skip_uniform) return true;
    if (may_be_convergent_ && !draft().is_reducible()) return true;
    if (gpu_ == GpuTarget::kDxil || gpu_ == GpuTarget::kMetal || gpu_ == GpuTarget::kSpirv)
      return true;
    return gpu_ != GpuTarget::kNone && (ir.function().calling_convention > kLastPlainConvention ||
                                        internal::IsMarkedAsKernel(ir));
  }

  // Keeps a copy of a body in which an obstacle may yet be met.
  void BeginChanges() {
    if (std::exchange(result_.changed, true)) return;
    hazards_ = hazard_finder_.Run(ir(), calls_);
    if (hazards_.pinned_values || hazards_.indirect_branches || hazards_.tiles ||
        hazards_.fixed_edges || MayBeTooDeep() ||
        (options_.unique_blocks && !options_.target.early_return)) {
      backup_ = body_->Clone();
    }
  }

  // Each block heads one loop at most.
  bool MayBeTooDeep() const { return input_.graph().size() + uint64_t{kLevelsInLoop} > max_depth_; }

  // Returns whether there were any.
  bool EraseUnreachable(Editor& editor, size_t reachable_count) {
    if (reachable_count == body_->blocks().size()) return false;
    editor.EraseUnreachableBlocks();
    editor.Finish();
    return true;
  }

  bool HasValuesThatCannotRide() const { return hazards_.tiles || hazards_.returns_twice; }

  absl::StatusOr<Progress> SetAsideValuesThatCannotRide(Editor& editor) {
    if (hazards_.fixed_edges) {
      return absl::FailedPreconditionError(
          "it has values that must be saved, and edges that cannot be split");
    }
    if (std::exchange(hazards_.tiles, false))
      CFGKIT_RETURN_IF_ERROR(rewriting::KeepTilesInTheirBlocks(editor));
    if (std::exchange(hazards_.returns_twice, false)) rewriting::KeepValuesAcrossSetjmp(editor);
    return Progress::kChanged;
  }

  // It takes a round, which pays only with a loop. On a GPU even an empty join is where lanes meet,
  // and keeps uniform phis apart from others. Without it, 19 scanners and state machines run 4%
  // more instructions for `simt`, and up to 23%; for `shader` one runs 6% fewer, and the rest as
  // many.
  bool BypassEmptyJoins(Editor& editor) {
    return draft().test_count() > 0 && draft().has_loops() && !may_be_convergent_ &&
           !hazards_.fixed_edges && !WantsUniformity(ir()) &&
           rewriting::BypassEmptyJoins(editor, input_, tree(), draft().cycles());
  }

  absl::Status CloneJoins(Editor& editor) {
    input_.MarkConvergent(ir(), calls_);
    input_.MarkCopyable(ir(), /*exits_too=*/options_.target.early_return);
    if (WantsUniformity(ir()))
      input_.KeepUniformValuesSingle(ir(), Uniformity(ir(), uniformity_options_));
    TreeOptions options = OptionsForTree(/*to_rewrite=*/false);
    options.clone_budget = options_.clone_budget;
    const FrequencyHints hints = input_.Hints(ir());
    options.hints = &hints;
    const std::vector<nesting::Clone> clones =
        nesting::ChooseClones(input_.graph(), options, maker_);
    if (clones.empty()) return absl::OkStatus();

    repair_.Start(editor);
    BlockCloner cloner(editor, repair_);
    std::vector<BlockId> blocks(body_->blocks().begin(), body_->blocks().end());
    for (const nesting::Clone& clone : clones) {
      const BlockId source = blocks[clone.source];
      const BlockId from = blocks[clone.predecessor];
      blocks.push_back(cloner.Clone(source, {}, from));
      for (size_t position = 0; position < body_->out_edges(from).size(); ++position) {
        const EdgeId edge = body_->out_edges(from)[position];
        if (body_->edge(edge).to == source) cloner.MoveEdge(edge, blocks.back());
      }
    }
    cloner.Finish();
    CFGKIT_RETURN_IF_ERROR(repair_.Run());
    editor.Finish();
    result_.cloned_blocks = static_cast<uint32_t>(clones.size());
    return absl::OkStatus();
  }

  absl::Status Rewrite(Editor& editor) {
    bool has_uniform_branch = false;
    if (WantsUniformity(editor.ir())) {
      if (!uniformity_) uniformity_.emplace(editor.ir(), uniformity_options_);
      result_.convergence_undefined |= IsConvergenceUndefined(editor.ir(), *uniformity_);
      has_uniform_branch = input_.MarkUniform(*uniformity_);
    }
    // Where no test is needed, the tree stays as it is: only its blocks are to be made unique.
    const bool has_tests = draft().test_count() > 0;
    const bool exits_may_move = !options_.target.early_return && draft().exit_count() > 1;
    if (has_tests) {
      const bool is_placed_otherwise = ++rewrites_ > kMaxFreeRewrites || exits_may_move;
      const bool has_long_row = maker_.has_long_row();
      if (has_long_row && !is_placed_otherwise && max_depth_ == kAnyDepth) {
        CFGKIT_RETURN_IF_ERROR(FinishDraft(editor.ir(), /*to_rewrite=*/true));
      } else if (has_long_row || is_placed_otherwise || has_uniform_branch) {
        CFGKIT_RETURN_IF_ERROR(BuildTree(editor.ir(), /*to_rewrite=*/true));
      }
    }
    for (bool outdated = true; outdated;) {
      internal::WiringOptions options = {.unique = options_.unique_blocks && !has_tests};
      if (has_uniform_branch && has_tests) options.traits = input_.traits();
      wiring_.Compute(input_.graph(), tree(), options);
      if (hazards_.fixed_edges)
        CFGKIT_RETURN_IF_ERROR(rewriting::CheckFixedEdges(wiring_, editor.ir(), input_));
      if (!hazards_.rigid_edges) break;
      CFGKIT_ASSIGN_OR_RETURN(outdated,
                              rewriting::SplitRigidEdges(wiring_, editor, input_, tree()));
    }
    result_.guards += draft().test_count();
    return rewriter_.Run(input_, tree(), wiring_,
                         {.cycles = draft().cycles(),
                          .hides_slots = hazards_.hides_slots,
                          .has_fixed_edges = hazards_.fixed_edges,
                          .has_guards = has_tests,
                          .uniformity = has_uniform_branch ? &*uniformity_ : nullptr},
                         editor);
  }

  const Module& module_;
  const StructurizeOptions options_;
  const uint32_t max_depth_;
  const GpuTarget gpu_;
  const bool may_be_convergent_;
  const bool may_have_tokens_;
  UniformityOptions uniformity_options_;
  rewriting::CallTraitsCache calls_;
  rewriting::HazardFinder hazard_finder_;

  // Of the function in hand.
  Body* body_ = nullptr;
  StructurizeResult result_;
  rewriting::Hazards hazards_;
  std::optional<Body> backup_;
  bool is_too_deep_ = false;
  bool may_bypass_ = false;
  bool may_clone_ = false;
  int rewrites_ = 0;

  // Of the round.
  rewriting::TreeInput input_;
  std::optional<Uniformity> uniformity_;
  nesting::TreeMaker maker_;
  internal::Wiring wiring_;

  DepthFirstSearch search_;
  CycleNest cycles_;
  SsaRepair repair_;
  rewriting::Rewriter rewriter_;
};

FunctionStructurizer::FunctionStructurizer(const Module& module, StructurizeOptions options)
    : worker_(std::make_unique<Worker>(module, std::move(options))) {}
FunctionStructurizer::~FunctionStructurizer() = default;

absl::StatusOr<StructurizeResult> FunctionStructurizer::Run(Body& body) {
  return worker_->Run(body);
}

}  // namespace cfgkit
