#include "cfg/ir/verify/funclets.h"

#include "cfg/graph/graph.h"
#include "cfg/ir/verify/intrinsic_calls.h"

namespace cfgkit::verify {

FuncletChecker::FuncletChecker(const IrView& ir, const ControlFlowChecker& flow)
    : ir_(ir),
      body_(ir.body()),
      flow_(flow),
      parents_(body_.block_count(), kNoNode),
      exits_(body_.block_count(), kNoNode),
      walked_from_(body_.block_count(), kNoNode),
      is_in_funclet_(body_.block_count()) {
  std::vector<std::vector<Node>> children(body_.block_count());
  for (BlockId block : body_.blocks()) {
    if (const InstId pad = PadOf(block)) {
      parents_[block.index()] = NodeOf(body_.operand(pad, 0));
      children[parents_[block.index()]].push_back(block.index());
    }
  }
  Graph tree;
  for (const std::vector<Node>& each : children) tree.AddNode(each);
  nest_.Compute(tree);
  FindFuncletBlocks();
}

InstId FuncletChecker::PadOf(BlockId block) const {
  const InstId first = body_.insts(block)[body_.phis(block).size()];
  return IsPad(body_.opcode(first)) && body_.opcode(first) != Opcode::kLandingPad ? first
                                                                                  : InstId();
}

Node FuncletChecker::NodeOf(ValueId pad) const {
  return pad.is_inst() ? flow_.BlockOf(pad.inst()).index() : kFunction;
}

void FuncletChecker::FindFuncletBlocks() {
  std::vector<BlockId> pending;
  const auto add = [&](BlockId block) {
    if (!is_in_funclet_[block]) pending.push_back(block);
    is_in_funclet_[block] = true;
  };
  for (BlockId block : body_.blocks()) {
    if (parents_[block.index()] != kNoNode) add(block);
  }
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    const InstId last = body_.terminator(block);
    if (body_.opcode(last) == Opcode::kCatchRet &&
        parents_[parents_[NodeOf(body_.operand(last, 0))]] == kFunction) {
      continue;
    }
    for (EdgeId edge : body_.out_edges(block)) add(body_.edge(edge).to);
  }
}

Fault FuncletChecker::CheckNesting(BlockId block) const {
  const InstId pad = PadOf(block);
  if (!pad) return {};
  if (!nest_.reachable(block.index())) return "its pad lies within itself";
  if (body_.opcode(pad) != Opcode::kCatchPad) return {};
  for (EdgeId edge : body_.in_edges(block)) {
    if (body_.edge(edge).from.index() != parents_[block.index()]) {
      return "another catchswitch than its own leads to its catchpad";
    }
  }
  return {};
}

Fault FuncletChecker::CheckUnwinding(BlockId block) {
  const InstId last = body_.terminator(block);
  const std::span<const EdgeId> edges = body_.out_edges(block);
  const Node to = edges.empty() ? kFunction : body_.edge(edges.back()).to.index();
  if (body_.opcode(last) == Opcode::kCleanupRet) {
    const Node from = NodeOf(body_.operand(last, 0));
    return parents_[to] == from ? "a cleanupret does not leave its cleanup" : CheckExit(from, to);
  }
  // One that claims to unwind to the caller may lie in any pad, as it cannot say `nounwind`.
  if (body_.opcode(last) == Opcode::kCatchSwitch && body_.inst(last).has_flag(kHasUnwindEdge)) {
    return CheckExit(block.index(), to);
  }
  if (body_.opcode(last) != Opcode::kInvoke || parents_[to] == kNoNode) return {};
  const auto funclet = Call::FindBundle(ir_, CallView(body_, last), "funclet");
  if (funclet) return CheckExit(NodeOf(funclet->front()), to);
  // Markers such as llvm.seh.scope.end never throw.
  return IsIntrinsicName(ir_.CalleeName(last)) ? Fault() : CheckExit(kFunction, to);
}

// An exception goes from within the pad `from` to the pad `to`, and leaves all that lie between.
Fault FuncletChecker::CheckExit(Node from, Node to) {
  const Node stays_in = to == kFunction ? kFunction : parents_[to];
  if (to != kFunction && nest_.Dominates(to, from))
    return "it unwinds to a pad that it lies within";
  if (!nest_.Dominates(stays_in, from)) return "it unwinds into two pads at once";
  for (Node pad = from; pad != stays_in && exits_[pad] != to; pad = parents_[pad]) {
    const Inst& last = body_.inst(body_.terminator(BlockId(pad)));
    if (pad != from && body_.opcode(PadOf(BlockId(pad))) == Opcode::kCatchSwitch) {
      const EdgeId unwind = body_.out_edges(BlockId(pad)).back();
      return Require(
          to == (last.has_flag(kHasUnwindEdge) ? body_.edge(unwind).to.index() : kFunction),
          "it leaves a catchpad for another place than the catchswitch unwinds to");
    }
    if (exits_[pad] != kNoNode)
      return "it leaves a pad for another place than another unwind edge does";
    exits_[pad] = to;
  }
  return {};
}

Fault FuncletChecker::CheckCall(const Call& call) const {
  return Require(!is_in_funclet_[call.block()] || !MayBecomeRealCall(call.name()) ||
                     call.Bundle("funclet") || !call.context.Since(15),
                 "it calls the runtime from a funclet, but has no \"funclet\" bundle");
}

Fault FuncletChecker::CheckSiblings(BlockId block) {
  for (Node pad = block.index(); walked_from_[pad] == kNoNode;) {
    walked_from_[pad] = block.index();
    const Node next = exits_[pad];
    if (next == kNoNode || parents_[next] != parents_[pad]) break;
    if (walked_from_[next] == block.index()) return "pads unwind to each other in a circle";
    pad = next;
  }
  return {};
}

}  // namespace cfgkit::verify
