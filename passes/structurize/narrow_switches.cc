#include "passes/structurize/narrow_switches.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/edit/branch_weights.h"

namespace cfgkit::rewriting {
namespace {

// The first edge that leads elsewhere than the block's first edge, if any.
EdgeId FirstOtherEdge(const Body& body, BlockId block) {
  const std::span<const EdgeId> edges = body.out_edges(block);
  for (EdgeId edge : edges) {
    if (body.edge(edge).to != body.edge(edges[0]).to) return edge;
  }
  return {};
}

bool IsNarrow(const Body& body, BlockId block) {
  const Opcode opcode = body.opcode(body.terminator(block));
  const std::span<const EdgeId> edges = body.out_edges(block);
  if (opcode == Opcode::kBr) return edges.size() == 2 && !FirstOtherEdge(body, block);
  if (opcode != Opcode::kSwitch) return false;
  const EdgeId other = FirstOtherEdge(body, block);
  return std::ranges::all_of(edges, [&](EdgeId edge) {
    return body.edge(edge).to == body.edge(edges[0]).to ||
           body.edge(edge).to == body.edge(other).to;
  });
}

// `taken` is one of the edges that do not lead where the default does.
void ReplaceByBranch(Editor& editor, BlockId block, EdgeId taken) {
  Body& body = editor.body();
  const InstId old = body.terminator(block);
  const std::vector<ValueId> operands(body.operands(old).begin(), body.operands(old).end());
  const std::vector<Attachment<InstId>> attachments(body.attachments(old).begin(),
                                                    body.attachments(old).end());
  const std::vector<uint64_t> weights = BranchWeights(editor.ir(), old, operands.size());
  const BlockId to = body.edge(taken).to;
  const std::vector<EdgeId> edges = editor.ReleaseTerminator(block);
  ValueId condition;
  std::array<uint64_t, 2> sums = {};
  for (size_t position = 0; position < edges.size(); ++position) {
    const bool is_taken = body.edge(edges[position]).to == to;
    if (!weights.empty()) sums[is_taken ? 0 : 1] += weights[position];
    if (is_taken) {
      const InstId equal = editor.Compare(Predicate::kEq, operands[0], operands[position]);
      condition = condition ? editor.Binary(Opcode::kOr, condition, equal) : equal;
    }
    if (position > 0 && edges[position] != taken) editor.DropEdge(edges[position]);
  }
  const InstId branch = editor.Branch(condition, taken, edges[0]);
  for (const Attachment<InstId>& attachment : attachments) {
    if (attachment.kind != kProfAttachment)
      body.SetAttachment(branch, attachment.kind, attachment.node);
  }
  if (!weights.empty()) SetBranchWeights(body, branch, sums);
}

}  // namespace

bool HasNarrowSwitch(const Body& body) {
  return std::ranges::any_of(body.blocks(), [&](BlockId block) { return IsNarrow(body, block); });
}

void ReplaceNarrowSwitches(Editor& editor) {
  const Body& body = editor.body();
  for (BlockId block : body.blocks()) {
    if (!IsNarrow(body, block)) continue;
    if (const EdgeId other = FirstOtherEdge(body, block)) {
      ReplaceByBranch(editor, block, other);
    } else {
      editor.KeepOnlyEdge(body.out_edges(block).front());
    }
  }
  editor.Finish();
}

}  // namespace cfgkit::rewriting
