// The editor's work on edges and terminators.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/ir/edit/use_tracker.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/support/check.h"

namespace cfgkit {
namespace {

// The pad that begins a block, or none.
InstId PadOf(const Body& body, BlockId block) {
  for (InstId inst : body.insts(block)) {
    const Opcode opcode = body.opcode(inst);
    if (opcode == Opcode::kPhi || opcode == Opcode::kDebugRecord) continue;
    return IsPad(opcode) ? inst : InstId();
  }
  return {};
}

InstId SourceOf(const Body& body, EdgeId edge) { return body.terminator(body.edge(edge).from); }

bool IsFirstEdge(const Body& body, EdgeId edge) {
  return body.out_edges(body.edge(edge).from).front() == edge;
}

// Whether the terminator does nothing but pick an edge.
bool OnlyBranches(const Body& body, InstId terminator) {
  const Opcode opcode = body.opcode(terminator);
  return opcode == Opcode::kBr || opcode == Opcode::kSwitch || opcode == Opcode::kIndirectBr;
}

}  // namespace

void Editor::Detach(EdgeId edge) {
  const Edge old = body_.edge(edge);
  CFGKIT_CHECK(old.to, "the edge has been removed");
  body_.DetachEdge(edge);
  if (tracker_ == nullptr || old.slot == body_.in_edges(old.to).size()) return;
  for (InstId phi : body_.phis(old.to)) tracker_->NoteUse({phi, old.slot});
}

void Editor::RedirectEdge(EdgeId edge, BlockId to, std::span<const ValueId> inputs) {
  Detach(edge);
  Attach(edge, to, inputs);
}

std::span<const ValueId> Editor::PhiInputs(EdgeId edge) {
  phi_inputs_.clear();
  for (InstId phi : body_.phis(body_.edge(edge).to)) {
    phi_inputs_.push_back(body_.phi_input(phi, edge));
  }
  return phi_inputs_;
}

bool Editor::CanSplitEdge(EdgeId edge) const {
  switch (body_.opcode(SourceOf(body_, edge))) {
    case Opcode::kInvoke: {
      if (IsFirstEdge(body_, edge)) return true;
      const Inst& pad = body_.inst(PadOf(body_, body_.edge(edge).to));
      return pad.opcode == Opcode::kLandingPad && pad.type != kTokenType;
    }
    case Opcode::kCallBr:
      return IsFirstEdge(body_, edge);
    case Opcode::kBr:
    case Opcode::kSwitch:
    case Opcode::kIndirectBr:
    case Opcode::kCatchRet:
      return true;
    default:
      return false;
  }
}

void Editor::Interpose(EdgeId edge, BlockId block) {
  const InstId source = SourceOf(body_, edge);
  const bool closes_loop = ClosesLoop(edge);
  InsertAtEnd(block);
  SetLocation(body_.location_of(source));
  const InstId jump = Add({.opcode = Opcode::kBr}, {});
  body_.ReplaceInEdge(edge, body_.AddOutEdge(block));
  body_.AttachEdge(edge, block);
  if (closes_loop) {
    CopyLoopMetadata(source, jump);
    body_.SetAttachment(source, kLoopAttachment, {});
  }
}

BlockId Editor::SplitEdge(EdgeId edge) {
  CFGKIT_CHECK(CanSplitEdge(edge), "the edge cannot be split");
  const Edge old = body_.edge(edge);
  const Opcode source = body_.opcode(body_.terminator(old.from));
  if (source == Opcode::kIndirectBr) return SplitIndirectEdges(old.to);
  if (source == Opcode::kInvoke && !IsFirstEdge(body_, edge)) {
    SplitLandingPad(old.to);
  } else {
    Interpose(edge, AddBlockAfter(old.from));
  }
  return body_.edge(edge).to;
}

BlockId Editor::SplitIndirectEdges(BlockId target) {
  std::vector<EdgeId> edges;
  for (EdgeId edge : body_.in_edges(target)) {
    if (body_.opcode(SourceOf(body_, edge)) == Opcode::kIndirectBr) edges.push_back(edge);
  }
  const BlockId block = JoinEdges(edges);
  body_.MoveLabels(target, block);
  // So that addressed blocks keep having names, or keep lacking them: older assemblers confuse
  // the two kinds.
  if (const std::string_view name = body_.name(target); !name.empty()) {
    body_.SetName(block, std::string(name) + ".indirect");
  }
  return block;
}

BlockId Editor::JoinEdges(std::span<const EdgeId> edges) {
  CFGKIT_CHECK(!edges.empty(), "there are no edges to join");
  for (EdgeId edge : edges) {
    CFGKIT_CHECK(body_.edge(edge).to == body_.edge(edges[0]).to, "the edges share no target");
  }
  std::vector<EdgeId> joined(edges.begin(), edges.end());  // `edges` may lie in the body.
  // The first edge takes its `!llvm.loop` along, which stays true only if the others have it too.
  const auto closing = std::ranges::find_if(joined, [&](EdgeId edge) { return ClosesLoop(edge); });
  if (closing != joined.end()) std::iter_swap(joined.begin(), closing);
  const auto hint_of = [&](EdgeId edge) {
    return body_.FindAttachment(SourceOf(body_, edge), kLoopAttachment);
  };
  const bool hints_agree = std::ranges::all_of(
      joined, [&](EdgeId edge) { return hint_of(edge) == hint_of(joined.front()); });
  const BlockId target = body_.edge(joined.front()).to;
  const BlockId join = AddBlockAfter(body_.edge(joined.back()).from);
  Interpose(joined.front(), join);
  if (!hints_agree) body_.SetAttachment(body_.terminator(join), kLoopAttachment, {});
  const EdgeId onward = body_.out_edges(join).front();

  std::vector<InstId> phis;
  std::vector<ValueId> inputs(joined.size());
  for (InstId phi : body_.phis(target)) {
    for (size_t i = 0; i < joined.size(); ++i) {
      inputs[i] = body_.phi_input(phi, i == 0 ? onward : joined[i]);
    }
    const auto is_first = [&](ValueId input) { return input == inputs.front(); };
    if (std::ranges::all_of(inputs, is_first)) continue;
    phis.push_back(body_.AddInst(body_.inst(phi), inputs));
    SetPhiInput(phi, onward, phis.back());
  }
  for (size_t i = 1; i < joined.size(); ++i) RedirectEdge(joined[i], join);
  Prepend(join, phis);
  return join;
}

void Editor::SplitLandingPad(BlockId pad) {
  const InstId landing = PadOf(body_, pad);
  CFGKIT_CHECK(landing && body_.opcode(landing) == Opcode::kLandingPad,
               "the block is no landing pad");
  std::vector<ValueId> copies;
  for (size_t slot = 0; slot < body_.in_edges(pad).size(); ++slot) {
    const EdgeId edge = body_.in_edges(pad)[slot];
    const BlockId own_pad = AddBlockAfter(body_.edge(edge).from);
    InsertAtEnd(own_pad);
    copies.push_back(Insert(body_.CopyInst(landing)));
    Interpose(edge, own_pad);
  }
  insts_.assign(body_.insts(pad).begin(), body_.insts(pad).end());
  const auto place = std::ranges::find(insts_, landing);
  std::rotate(insts_.begin() + body_.phis(pad).size(), place, place + 1);
  body_.SetInsts(pad, insts_);
  body_.ReplaceInst(landing, {.opcode = Opcode::kPhi, .type = body_.inst(landing).type}, copies);
  NotePlaced(landing, pad);
}

bool Editor::ClosesLoop(EdgeId edge) {
  if (!body_.FindAttachment(SourceOf(body_, edge), kLoopAttachment)) return false;
  if (body_.out_edges(body_.edge(edge).from).size() == 1) return true;
  if (loop_edges_.empty()) FindLoopEdges();
  return edge.index() < loop_edges_.size() && loop_edges_[edge.index()];
}

// Marks the back edge of each block that closes the innermost loop.
void Editor::FindLoopEdges() {
  const DepthFirstSearch search(FlowGraph(body_));
  loop_edges_.resize(body_.edge_count());
  for (Node node : search.preorder()) {
    EdgeId innermost;
    for (EdgeId edge : body_.out_edges(BlockId(node))) {
      const Node to = body_.edge(edge).to.index();
      if (!search.IsAncestor(to, node)) continue;
      if (!innermost || search.IsAncestor(body_.edge(innermost).to.index(), to)) innermost = edge;
    }
    if (innermost) loop_edges_[innermost.index()] = true;
  }
}

void Editor::CopyLoopMetadata(InstId from, InstId to) {
  if (const MetadataId loop = body_.FindAttachment(from, kLoopAttachment)) {
    body_.SetAttachment(to, kLoopAttachment, loop);
  }
}

void Editor::KeepOnlyEdge(EdgeId edge) {
  const BlockId block = body_.edge(edge).from;
  const InstId old = body_.terminator(block);
  CFGKIT_CHECK(OnlyBranches(body_, old), "only a br, switch or indirectbr can lose edges");
  bool closes_loop = false;
  for (EdgeId other : body_.out_edges(block)) {
    closes_loop |= body_.edge(other).to == body_.edge(edge).to && ClosesLoop(other);
  }
  for (EdgeId other : body_.out_edges(block)) {
    if (other != edge) Detach(other);
  }
  RemoveTerminator(block);
  Jump(edge);
  if (closes_loop) CopyLoopMetadata(old, body_.terminator(block));
}

// Leaves the edges as they are, but no longer the block's.
void Editor::RemoveTerminator(BlockId block) {
  const std::span<const InstId> insts = body_.insts(block);
  CFGKIT_CHECK(IsTerminator(body_.opcode(body_.terminator(block))), "the block has no terminator");
  InsertAtEnd(block);
  SetLocation(body_.location_of(insts.back()));
  MarkErased(insts.back());
  body_.SetInsts(block, insts.first(insts.size() - 1));
  body_.SetOutEdges(block, {});
}

void Editor::EraseTerminator(BlockId block) {
  for (EdgeId edge : body_.out_edges(block)) Detach(edge);
  RemoveTerminator(block);
}

std::vector<EdgeId> Editor::ReleaseTerminator(BlockId block) {
  std::vector<EdgeId> edges(body_.out_edges(block).begin(), body_.out_edges(block).end());
  RemoveTerminator(block);
  return edges;
}

void Editor::DropEdge(EdgeId released) { Detach(released); }

}  // namespace cfgkit
