#include "cfg/ir/verify/control_flow.h"

#include "cfg/ir/flow_graph.h"
#include "cfg/ir/verify/fill_bytes.h"
#include "cfg/ir/verify/instructions.h"

namespace cfgkit::verify {
namespace {

// Checks one edge into a block that starts with `first`.
Fault CheckUnwinding(const Body& body, EdgeId edge, Opcode first) {
  const BlockId from = body.edge(edge).from;
  const Inst& terminator = body.inst(body.terminator(from));
  const bool is_last = body.out_edges(from).back() == edge;
  const bool is_switch = terminator.opcode == Opcode::kCatchSwitch;
  const bool unwinds = is_last && (terminator.opcode == Opcode::kInvoke ||
                                   terminator.opcode == Opcode::kCleanupRet ||
                                   (is_switch && terminator.has_flag(kHasUnwindEdge)));
  if (is_switch && !unwinds) {
    return Require(first == Opcode::kCatchPad, "it is a handler but starts with no catchpad");
  }
  if (!unwinds) return Require(!IsPad(first), "an edge that does not unwind leads to its pad");
  if (first == Opcode::kLandingPad) {
    return Require(terminator.opcode == Opcode::kInvoke, "a funclet unwinds to its landingpad");
  }
  return Require(first == Opcode::kCleanupPad || first == Opcode::kCatchSwitch,
                 "an unwind edge leads to it, but it starts with no pad that can take one");
}

}  // namespace

Opcode FirstNonPhi(const Body& body, BlockId block) {
  return body.opcode(body.insts(block)[body.phis(block).size()]);
}

[[gnu::flatten, gnu::noinline]] Fault ControlFlowChecker::Start(const Body& body) {
  in_layout_.Assign(body.block_count());
  places_.Grow(body.inst_count() + 1);
  FillBytes(&places_[InstId(0)], body.inst_count(), UINT8_MAX);
  leaves_a_block_.Assign(body.edge_count());
  first_edge_seen_.Assign(0);
  if (body.blocks().empty() || body.blocks()[0] != kEntryBlock) return "it has no entry block";
  for (BlockId block : body.blocks()) {
    if (block.index() >= body.block_count() || std::exchange(in_layout_[block], 1) != 0)
      return "its layout is malformed";
  }
  const bool has_removed = body.blocks().size() < body.block_count();
  for (BlockId block : IdRange<BlockId>(has_removed ? body.block_count() : 0)) {
    const bool empty =
        body.insts(block).empty() && body.in_edges(block).empty() && body.out_edges(block).empty();
    if (in_layout_[block] == 0 && !empty) return "a removed block still has instructions or edges";
  }
  return Require(body.in_edges(kEntryBlock).empty(), "its entry block has a predecessor");
}

Fault ControlFlowChecker::CheckBlock(const Body& body, BlockId block) {
  const std::span<const InstId> insts = body.insts(block);
  if (insts.empty()) return "it is empty";
  bool among_phis = true;
  for (uint32_t position = 0; position < insts.size(); ++position) {
    const InstId inst = insts[position];
    if (inst.index() >= body.inst_count() || body.opcode(inst) == Opcode::kRemoved) {
      return "it holds a removed instruction";
    }
    if (!Place(inst, block, position)) return "it holds an instruction that is elsewhere too";
    const Opcode opcode = body.opcode(inst);
    if (IsTerminator(opcode) != (position + 1 == insts.size())) {
      return "it does not end in its only terminator";
    }
    if (!among_phis && opcode == Opcode::kPhi) return "a phi follows another instruction";
    if (!among_phis && IsPad(opcode)) return "a pad follows another instruction";
    among_phis = among_phis && opcode == Opcode::kPhi;
  }
  for (EdgeId id : body.out_edges(block)) {
    if (id.index() >= body.edge_count() || leaves_a_block_[id] != 0 ||
        body.edge(id).from != block) {
      return "an outgoing edge starts elsewhere";
    }
    leaves_a_block_[id] = 1;
  }
  return {};
}

Fault ControlFlowChecker::CheckEdges(const IrView& ir, BlockId block) const {
  const Body& body = ir.body();
  for (EdgeId id : body.out_edges(block)) {
    const Edge& edge = body.edge(id);
    if (edge.to.index() >= body.block_count() || edge.slot >= body.in_edges(edge.to).size() ||
        body.in_edges(edge.to)[edge.slot] != id) {
      return "an outgoing edge is not attached to its target";
    }
  }
  const Opcode first = FirstNonPhi(body, block);
  if (IsPad(first) && !ir.function().personality) return "it has a pad but no personality";
  if (IsPad(first) && block == kEntryBlock) return "the entry block starts with a pad";
  uint32_t slot = 0;
  for (EdgeId id : body.in_edges(block)) {
    if (id.index() >= body.edge_count() || leaves_a_block_[id] == 0 || body.edge(id).to != block ||
        body.edge(id).slot != slot++) {
      return "an incoming edge comes from no terminator";
    }
    if (const Fault fault = CheckUnwinding(body, id, first)) return fault;
  }
  return {};
}

void ControlFlowChecker::ComputeDominance(const Body& body) {
  BuildFlowGraph(body, graph_);
  dominators_.Compute(graph_);
  sole_entries_.Assign(body.block_count());
  for (BlockId block : body.blocks()) {
    int entries = 0;
    for (EdgeId id : body.in_edges(block)) {
      const Node from = body.edge(id).from.index();
      if (!dominators_.reachable(from) || dominators_.Dominates(block.index(), from)) continue;
      sole_entries_[block] = ++entries == 1 ? id : EdgeId();
    }
  }
}

[[gnu::noinline]] Fault ControlFlowChecker::CheckParallelEdges(const IrView& ir, BlockId block) {
  const Body& body = ir.body();
  const std::span<const InstId> phis = body.phis(block);
  if (phis.empty()) return {};
  first_edge_seen_.Grow(body.block_count());
  for (EdgeId id : body.in_edges(block)) {
    EdgeId& first = first_edge_seen_[body.edge(id).from];
    if (!first || body.edge(first).to != block) {
      first = id;
      continue;
    }
    for (InstId phi : phis) {
      if (!ir.SameValue(body.phi_input(phi, first), body.phi_input(phi, id))) {
        return "a phi has two values for one predecessor";
      }
    }
  }
  return {};
}

// At the end of `block`, which is reachable.
bool ControlFlowChecker::IsAvailableIn(const Body& body, InstId definition, BlockId block) const {
  const BlockId home = places_[definition].block;
  if (body.opcode(definition) != Opcode::kInvoke) {
    return dominators_.Dominates(home.index(), block.index());
  }
  const EdgeId normal = body.out_edges(home)[0];
  const BlockId target = body.edge(normal).to;
  return sole_entries_[target] == normal && dominators_.Dominates(target.index(), block.index());
}

Fault ControlFlowChecker::CheckDominance(const IrView& ir, InstId user) const {
  const Body& body = ir.body();
  const Spot use = places_[user];
  if (!dominators_.reachable(use.block.index())) return {};
  const std::span<const ValueId> operands = body.operands(user);
  for (uint32_t position = 0; position < operands.size(); ++position) {
    const InstId definition = operands[position].inst();
    if (!definition) continue;
    const Spot home = places_[definition];
    bool available = false;
    if (body.opcode(user) == Opcode::kPhi) {
      const EdgeId edge = body.in_edges(use.block)[position];
      const BlockId from = body.edge(edge).from;
      available = !dominators_.reachable(from.index()) || IsAvailableIn(body, definition, from) ||
                  (from == home.block && edge == body.out_edges(from)[0]);
    } else {
      available = home.block == use.block ? home.position < use.position
                                          : IsAvailableIn(body, definition, use.block);
    }
    if (!available && !IsWrappedOperand(ir, user, position)) {
      return "the definition of an operand does not dominate it";
    }
  }
  return {};
}

}  // namespace cfgkit::verify
