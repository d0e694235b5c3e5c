#include "passes/utils/loop_hints.h"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::internal {
namespace {

MetadataId HintOf(const Body& body, BlockId block) {
  return body.FindAttachment(body.terminator(block), kLoopAttachment);
}

Cycle ClosedBy(const Edge& edge, const CycleNest& cycles) {
  const Cycle cycle = cycles.innermost(edge.to.index());
  const bool closes = cycles.IsHeader(edge.to.index()) && cycles.Contains(cycle, edge.from.index());
  return closes ? cycle : kNoCycle;
}

// Positions in the order of a CycleNest.
struct Span {
  void Include(Span other) { *this = {std::min(first, other.first), std::max(last, other.last)}; }

  uint32_t first = UINT32_MAX;
  uint32_t last = 0;
};

}  // namespace

bool HasLoopProperty(const IrView& ir, MetadataId hint, std::string_view name) {
  for (const MetadataId property : ir.TupleOperands(hint)) {
    const std::vector<MetadataId> parts = ir.TupleOperands(property);
    if (!parts.empty() && ir.AsString(parts[0]) == name) return true;
  }
  return false;
}

bool HasLoopHints(const Body& body) {
  return std::ranges::any_of(body.attachments(), [](const Attachment<InstId>& attachment) {
    return attachment.kind == kLoopAttachment;
  });
}

LoopHints::LoopHints(const Body& body) {
  if (!HasLoopHints(body)) return;
  cycles_.Compute(FlowGraph(body));
  hints_.resize(cycles_.size());
  for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle) {
    if (!cycles_.IsReducible(cycle)) continue;
    std::optional<MetadataId> hint;
    for (BlockId from : body.predecessors(BlockId(cycles_.header(cycle)))) {
      if (!cycles_.Contains(cycle, from.index())) continue;
      hint = hint.value_or(HintOf(body, from)) == HintOf(body, from) ? HintOf(body, from)
                                                                     : MetadataId();
    }
    hints_[cycle] = *hint;
  }
}

// None for a block that is neither old nor a copy.
BlockId LoopHints::OriginOf(const Body& body, BlockId block) const {
  while (block && block.index() >= cycles_.node_count()) block = body.copied_from(block);
  return block;
}

void LoopHints::DropMisplaced(Body& body) const {
  if (cycles_.node_count() == 0) return;
  const CycleNest now((FlowGraph(body)));
  // For each new cycle: where the origins of its blocks lie in the old order.
  std::vector<Span> origins(now.size());
  for (Node node : now.order()) {
    const BlockId origin = OriginOf(body, BlockId(node));
    if (now.innermost(node) == kNoCycle || !origin) continue;
    const uint32_t position = cycles_.position(origin.index());
    origins[now.innermost(node)].Include({position, position});
  }
  std::vector<MetadataId> allowed(now.size());
  for (Cycle cycle = now.size(); cycle-- > 0;) {
    if (now.parent(cycle) != kNoCycle) origins[now.parent(cycle)].Include(origins[cycle]);
    const BlockId header = OriginOf(body, BlockId(now.header(cycle)));
    if (!header || !cycles_.IsHeader(header.index()) || !now.IsReducible(cycle)) continue;
    const Cycle own = cycles_.innermost(header.index());
    const uint32_t first = cycles_.position(header.index());
    if (origins[cycle].first >= first && origins[cycle].last < first + cycles_.nodes(own).size()) {
      allowed[cycle] = hints_[own];
    }
  }

  for (Node node : now.order()) {
    const BlockId block(node);
    const MetadataId hint = HintOf(body, block);
    if (!hint) continue;
    bool closes_own = false;
    bool closes_other = false;
    for (EdgeId edge : body.out_edges(block)) {
      const Cycle closed = ClosedBy(body.edge(edge), now);
      if (closed != kNoCycle) (allowed[closed] == hint ? closes_own : closes_other) = true;
    }
    if (!closes_own || closes_other)
      body.SetAttachment(body.terminator(block), kLoopAttachment, {});
  }
}

}  // namespace cfgkit::internal
