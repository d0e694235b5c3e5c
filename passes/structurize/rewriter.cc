#include "passes/structurize/rewriter.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/status_macros.h"
#include "passes/structurize/loop_metadata.h"

namespace cfgkit::structurize {

absl::Status Rewriter::Run(const BlockGraph& graph, const Tree& tree, const Flow& flow,
                           const RewriteOptions& options, Editor& editor) {
  flow_.Start(graph, flow, editor);
  replacements_.Assign(0);
  sharing_.Assign(0);
  CFGKIT_RETURN_IF_ERROR(stranded_.Run(flow_, options.dxil, replacements_));
  if (options.uniformity != nullptr) ChooseSharing(tree, *options.uniformity);
  if (!options.share_carriers) sharing_.Assign(editor.body().inst_count(), Sharing::kNone);
  carriers_.Load(flow_, sharing_);
  flow_.Relink();
  carriers_.Deliver();
  selectors_.Run(flow_, options.uniformity);
  MoveLoopMetadata(flow_);
  MoveLoopHearts();
  FindTrivialPhis();
  if (replacements_.size() != 0) ApplyReplacements();
  editor.Finish();
  editor.body().SetLayout(flow_.blocks());
  return absl::OkStatus();
}

// Where lanes part for different blocks, a carrier that held a value for each would be divergent.
void Rewriter::ChooseSharing(const Tree& tree, const Uniformity& uniformity) {
  std::vector<Sharing> of_uniform_phis(flow_.size(), Sharing::kUniform);
  for (const TreeNode& node : tree.nodes()) {
    if (node.op == TreeOp::kSet && node.selector == kGeneralSelector && node.block != kNoNode) {
      of_uniform_phis[flow_.NodeOfOriginal(node.block)] = Sharing::kNone;
    }
  }
  sharing_.Assign(flow_.body().inst_count(), Sharing::kDivergent);
  for (Node node = 0; node < flow_.size(); ++node) {
    for (InstId phi : flow_.body().phis(flow_.block(node))) {
      if (uniformity.IsUniform(phi)) sharing_[phi] = of_uniform_phis[node];
    }
  }
  for (const StrandedValues::Relay& relay : stranded_.relays()) {
    if (uniformity.IsUniformAt(relay.original, flow_.block(relay.node))) {
      sharing_[relay.phi] = of_uniform_phis[relay.node];
    }
  }
}

// A loop's convergence token must be made in its header, so it moves to a new one.
void Rewriter::MoveLoopHearts() {
  Body& body = flow_.body();
  const auto is_heart = [&](InstId inst) {
    return flow_.editor().ir().CalleeName(inst) == "llvm.experimental.convergence.loop";
  };
  for (Node node = 0; node < flow_.size(); ++node) {
    const structure::FlowNode& start = flow_.flow().node(node);
    if (start.kind != structure::FlowKind::kEmpty || start.repeated_block == kNoNode) continue;
    const BlockId old_header = flow_.block(flow_.NodeOfOriginal(start.repeated_block));
    kept_.assign(body.insts(old_header).begin(), body.insts(old_header).end());
    const auto heart = std::ranges::find_if(kept_, is_heart);
    if (heart == kept_.end()) continue;
    body.InsertInst(flow_.block(node), body.phis(flow_.block(node)).size(), *heart);
    kept_.erase(heart);
    body.SetInsts(old_header, kept_);
  }
}

// Looks at the phis that the rewriting has made or changed. One sweep in the order of the code
// finds all but those that merely pass a value round a loop among themselves.
void Rewriter::FindTrivialPhis() {
  const Body& body = flow_.body();
  std::span<const StrandedValues::Relay> relays = stranded_.relays();
  for (Node node = 0; node < flow_.size(); ++node) {
    const BlockId block = flow_.block(node);
    if (body.opcode(body.insts(block).front()) != Opcode::kPhi) continue;
    bool touched = flow_.IsNew(node);
    for (; !relays.empty() && relays.front().node == node; relays = relays.subspan(1))
      touched = true;
    flow_.flow().ForEachInEdge(
        node, [&](FlowEdgeId id) { touched |= flow_.IsNew(flow_.flow().edge(id).from); });
    if (!touched) continue;
    for (InstId phi : body.phis(block)) {
      const ValueId input = OnlyInput(phi);
      if (!input) continue;
      replacements_.Grow(body.inst_count());
      replacements_[phi] = input;
    }
  }
}

ValueId Rewriter::Resolve(ValueId value) const {
  while (value.is_inst() && value.index() < replacements_.size() && replacements_[value.inst()]) {
    value = replacements_[value.inst()];
  }
  return value;
}

ValueId Rewriter::OnlyInput(InstId phi) const {
  ValueId only;
  for (ValueId operand : flow_.body().operands(phi)) {
    const ValueId input = Resolve(operand);
    if (input == only || input == phi) continue;
    if (only) return {};
    only = input;
  }
  return only;
}

void Rewriter::ApplyReplacements() {
  Body& body = flow_.body();
  const uint32_t unreplaced = body.inst_count();
  replacements_.Grow(unreplaced + 1);
  for (BlockId block : flow_.blocks()) {
    const std::span<const InstId> insts = body.insts(block);
    kept_.clear();
    for (InstId inst : insts) {
      if (replacements_[inst]) {
        body.ReplaceInst(inst, {.opcode = Opcode::kRemoved, .type = body.inst(inst).type});
        continue;
      }
      kept_.push_back(inst);
      for (ValueId& operand : body.mutable_operands(inst)) {
        // One test of any operand, since whether it is an instruction cannot be predicted.
        if (replacements_[InstId(std::min(operand.bits(), unreplaced))]) operand = Resolve(operand);
      }
    }
    if (kept_.size() != insts.size()) body.SetInsts(block, kept_);
  }
}

}  // namespace cfgkit::structurize
