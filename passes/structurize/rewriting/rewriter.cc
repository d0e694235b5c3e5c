#include "passes/structurize/rewriting/rewriter.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/edit/slot_markers.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/support/status_macros.h"
#include "passes/structurize/rewriting/idle_branches.h"
#include "passes/structurize/rewriting/loop_metadata.h"

namespace cfgkit::rewriting {

absl::Status Rewriter::Run(const TreeInput& input, const Tree& tree, const Wiring& wiring,
                           const RewriteOptions& options, Editor& editor) {
  wired_.Start(input, wiring, editor);
  MoveLoopHearts();
  sharing_.Assign(0);
  StackSlots slots(editor);
  // A funclet's block may have no room for an access, and a suspended coroutine has no frame.
  StackSlots* const spare = options.has_fixed_edges ? nullptr : &slots;
  CFGKIT_RETURN_IF_ERROR(stranded_.Run(wired_, spare));
  if (options.uniformity != nullptr) ChooseSharing(tree, *options.uniformity);
  carriers_.CollectInputs(wired_, sharing_, spare);
  wired_.Relink();
  carriers_.PlacePhis();
  selectors_.Run(wired_, options.uniformity);
  MoveLoopMetadata(wired_, options.cycles);
  FindTouchedPhis();
  layout_ = wired_.blocks();
  if (options.has_guards) FoldIdleBranches(wired_, layout_);
  slots.Finish();
  // Stranded markers are not dominated by their operands, and exit flags have not been looked at.
  if (stranded_.lifetime_markers().empty() && options.uniformity == nullptr) {
    RemoveTrivialPhisWhereTheyDominate();
  } else {
    internal::RemoveTrivialPhis(editor, touched_phis_);
  }
  if (options.hides_slots || !stranded_.lifetime_markers().empty()) {
    CFGKIT_RETURN_IF_ERROR(internal::SettleSlotMarkers(editor, stranded_.lifetime_markers()));
  }
  editor.Finish();
  editor.body().SetLayout(layout_);
  return absl::OkStatus();
}

// Where lanes part for different blocks, a carrier that held a value for each would be divergent.
void Rewriter::ChooseSharing(const Tree& tree, const Uniformity& uniformity) {
  std::vector<Sharing> of_uniform_phis(wired_.size(), Sharing::kUniform);
  for (const TreeNode& node : tree.nodes()) {
    if (node.op == TreeOp::kSet && node.selector == kGeneralSelector && node.block != kNoNode) {
      of_uniform_phis[wired_.NodeOfOriginal(node.block)] = Sharing::kUniformApart;
    }
  }
  sharing_.Assign(wired_.body().inst_count(), Sharing::kDivergent);
  for (Node node = 0; node < wired_.size(); ++node) {
    for (InstId phi : wired_.body().phis(wired_.block(node))) {
      if (uniformity.IsUniform(phi)) sharing_[phi] = of_uniform_phis[node];
    }
  }
  for (const StrandedValues::ClosingPhi& closing : stranded_.closing_phis()) {
    if (uniformity.IsUniformAt(closing.original, wired_.block(closing.node))) {
      sharing_[closing.phi] = of_uniform_phis[closing.node];
    }
  }
}

// A loop's convergence token must be made in its header, so it moves to a new one.
void Rewriter::MoveLoopHearts() {
  Body& body = wired_.body();
  const auto is_heart = [&](InstId inst) {
    return wired_.editor().ir().IntrinsicOf(inst).id == Intrinsic::kConvergenceLoop;
  };
  for (Node node = 0; node < wired_.size(); ++node) {
    const internal::WiringNode& start = wired_.wiring().node(node);
    if (!wired_.IsNew(node) || start.repeated_block == kNoNode) continue;
    const BlockId old_header = wired_.block(wired_.NodeOfOriginal(start.repeated_block));
    kept_.assign(body.insts(old_header).begin(), body.insts(old_header).end());
    const auto heart = std::ranges::find_if(kept_, is_heart);
    if (heart == kept_.end()) continue;
    body.InsertInst(wired_.block(node), 0, *heart);
    wired_.SetHome(*heart, node);
    kept_.erase(heart);
    body.SetInsts(old_header, kept_);
  }
}

// Those that the rewriting has made or changed.
void Rewriter::FindTouchedPhis() {
  touched_phis_.clear();
  const Body& body = wired_.body();
  std::span<const StrandedValues::ClosingPhi> closing = stranded_.closing_phis();
  for (Node node = 0; node < wired_.size(); ++node) {
    const BlockId block = wired_.block(node);
    if (body.opcode(body.insts(block).front()) != Opcode::kPhi) continue;
    bool touched = wired_.IsNew(node);
    for (; !closing.empty() && closing.front().node == node; closing = closing.subspan(1))
      touched = true;
    wired_.wiring().ForEachInEdge(
        node, [&](WireId id) { touched |= wired_.IsNew(wired_.wiring().edge(id).from); });
    if (!touched) continue;
    for (InstId phi : body.phis(block)) touched_phis_.push_back({phi, block});
  }
}

// By now, only phis use a value outside the blocks that its own dominates.
void Rewriter::RemoveTrivialPhisWhereTheyDominate() {
  Editor& editor = wired_.editor();
  const Body& body = wired_.body();
  IdMap<InstId, ValueId> replacements = internal::FindTrivialPhis(editor.ir(), touched_phis_);
  if (replacements.size() == 0) return;
  is_dominated_.assign(wired_.size(), false);
  for (const internal::PlacedPhi& each : touched_phis_) {
    if (replacements[each.phi]) is_dominated_[wired_.node(each.block)] = true;
  }
  for (Node node = 1; node < wired_.size(); ++node) {
    const bool is_dominated = is_dominated_[node] |= is_dominated_[wired_.dominator(node)];
    for (InstId inst : body.insts(wired_.block(node))) {
      if (!is_dominated && body.opcode(inst) != Opcode::kPhi) break;
      for (uint32_t position = 0; const ValueId operand : body.operands(inst)) {
        if (operand.is_inst() && replacements[operand.inst()])
          editor.SetOperand(inst, position, internal::FollowReplacements(replacements, operand));
        ++position;
      }
    }
  }
  internal::EraseReplacedPhis(editor, touched_phis_, replacements);
}

}  // namespace cfgkit::rewriting
