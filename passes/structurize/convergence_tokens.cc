#include "passes/structurize/convergence_tokens.h"

#include <algorithm>
#include <span>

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
  for (Node node : cycles_.order()) Visit(ir, node);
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
