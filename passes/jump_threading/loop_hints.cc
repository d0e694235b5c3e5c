#include "passes/jump_threading/loop_hints.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/metadata.h"

namespace cfgkit::jump_threading {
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

LoopHints::LoopHints(const Body& body, const CycleNest& cycles)
    : cycles_(cycles), loop_of_latch_(body.block_count(), kNoCycle) {
  std::vector<BlockId> latches;
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    latches.clear();
    for (EdgeId edge : body.in_edges(BlockId(cycles.header(cycle)))) {
      if (ClosedBy(body.edge(edge), cycles) == cycle) latches.push_back(body.edge(edge).from);
    }
    const auto agrees = [&](BlockId latch) {
      return HintOf(body, latch) == HintOf(body, latches.front());
    };
    if (!std::ranges::all_of(latches, agrees)) continue;
    for (BlockId latch : latches) loop_of_latch_[latch.index()] = cycle;
  }
}

BlockId LoopHints::OriginOf(const Body& body, BlockId block) const {
  return block.index() < loop_of_latch_.size() ? block : body.copied_from(block);
}

void LoopHints::DropMisplaced(Body& body) const {
  const CycleNest now((FlowGraph(body)));
  // For each new cycle: where the origins of its blocks lie in the old order.
  std::vector<Span> origins(now.size());
  for (Node node : now.order()) {
    if (now.innermost(node) == kNoCycle) continue;
    const uint32_t position = cycles_.position(OriginOf(body, BlockId(node)).index());
    origins[now.innermost(node)].Include({position, position});
  }
  for (Cycle cycle = now.size(); cycle-- > 0;) {
    if (now.parent(cycle) != kNoCycle) origins[now.parent(cycle)].Include(origins[cycle]);
  }

  for (Node node : now.order()) {
    const BlockId block(node);
    if (!HintOf(body, block)) continue;
    const Cycle own = loop_of_latch_[OriginOf(body, block).index()];
    const auto is_own = [&](uint32_t position) {
      return own != kNoCycle && cycles_.Contains(own, cycles_.order()[position]);
    };
    bool closes_own = false;
    bool closes_other = false;
    for (EdgeId edge : body.out_edges(block)) {
      const Cycle closed = ClosedBy(body.edge(edge), now);
      if (closed == kNoCycle) continue;
      (is_own(origins[closed].first) && is_own(origins[closed].last) ? closes_own : closes_other) =
          true;
    }
    if (!closes_own || closes_other)
      body.SetAttachment(body.terminator(block), kLoopAttachment, {});
  }
}

}  // namespace cfgkit::jump_threading
