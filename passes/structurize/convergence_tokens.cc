#include "passes/structurize/convergence_tokens.h"

#include <algorithm>
#include <span>
#include <utility>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/utils/merge_exits.h"

namespace cfgkit::rewriting {

ConvergenceTokens::ConvergenceTokens(const IrView& ir, const TreeInput& input)
    : input_(input),
      cycles_(input.graph()),
      held_(input.graph().size()),
      sources_(ir.body().inst_count(), kNoNode),
      operands_(ir.body().inst_count()) {
  // Each round finds the users of the anchors that the last one brought into a loop.
  constexpr int kMostRounds = 16;
  for (int round = 0; round < kMostRounds; ++round) {
    held_.assign(held_.size(), {});
    for (Node node : cycles_.order()) Visit(ir, node);
    if (!has_anchors_ || !FindHolders()) break;
  }
}

// Returns whether they have changed.
bool ConvergenceTokens::FindHolders() {
  Graph widened;
  for (Node node = 0; node < held_.size(); ++node) {
    widened.AddNode(input_.graph().successors(node));
    if (SourceOf(node) != kNoNode)
      widened.AddSuccessor(cycles_.header(cycles_.innermost(SourceOf(node))));
  }
  const CycleNest loops(widened);
  holders_.resize(held_.size(), kNoNode);
  bool changed = false;
  for (Node node : loops.order()) {
    const Cycle loop = loops.innermost(node);
    if (loop == kNoCycle || cycles_.Contains(cycles_.innermost(loops.header(loop)), node)) continue;
    changed |= std::exchange(holders_[node], loops.header(loop)) != loops.header(loop);
  }
  return changed;
}

// Regions nest, so a block uses the tokens of the loops that it has left from the inside out.
void ConvergenceTokens::Visit(const IrView& ir, Node node) {
  const Body& body = ir.body();
  const std::span<const InstId> insts = body.insts(input_.block(node));
  Held& held = held_[node];
  for (uint32_t position = 0; position < insts.size(); ++position) {
    const InstId inst = insts[position];
    if (!IsCall(body.opcode(inst))) continue;
    InstId token;
    for (ValueId operand : body.operands(inst)) {
      if (operand.is_inst() && sources_[operand.inst()] != kNoNode) token = operand.inst();
    }
    const bool makes_token = ir.IntrinsicOf(inst).Has(CallTrait::kConvergenceControl);
    if (makes_token) sources_[inst] = node;
    if (makes_token && !token && node != 0) {
      has_anchors_ = true;
      if (!holders_.empty() && holders_[node] != kNoNode && !held.goes_on)
        sources_[inst] = holders_[node];
    }
    if (!token) continue;
    const Node source = sources_[token];
    const Cycle own = cycles_.innermost(node);
    if (makes_token && (own == kNoCycle || cycles_.Contains(own, source))) {
      sources_[inst] = source;
      operands_[inst] = token;
      has_idle_ = true;
    }
    const Cycle loop = cycles_.innermost(source);
    if (held.source == kNoNode && loop != kNoCycle && !cycles_.Contains(loop, node)) {
      held.source = source;
    }
    if (held.source == kNoNode) continue;
    if (loop == cycles_.innermost(held.source)) {
      held.end = position + 1;
    } else if (source != node) {
      held.goes_on = true;
    }
  }
  held.exits = held.source != kNoNode && input_.graph().successors(node).empty() &&
               exits::WhyExitMustStay(ir, input_.block(node)).empty();
}

bool ConvergenceTokens::MustSplit(bool may_exit) const {
  return std::ranges::any_of(cycles_.order(), [&](Node node) { return MustSplit(node, may_exit); });
}

void ConvergenceTokens::Split(Editor& editor, bool may_exit) const {
  for (Node node : cycles_.order()) {
    if (MustSplit(node, may_exit)) editor.SplitBlock(input_.block(node), held_[node].end);
  }
  editor.Finish();
}

bool ConvergenceTokens::ReplaceIdle(Editor& editor) {
  if (!has_idle_) return false;
  editor.ReplaceAllUses(operands_);
  for (BlockId block : editor.body().blocks()) editor.EraseReplaced(block, operands_);
  return true;
}

}  // namespace cfgkit::rewriting
