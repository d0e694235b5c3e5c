#include "passes/utils/convergent_loops.h"

#include <algorithm>
#include <span>

#include "cfg/analysis/convergence.h"
#include "cfg/ir/body.h"

namespace cfgkit::internal {

ConvergentLoops::ConvergentLoops(const IrView& ir, const Graph& graph)
    : body_(ir.body()), cycles_(graph), nests_(graph.size(), kNoCycle) {
  const auto is_convergent = [&](Node node) { return HasConvergentCall(ir, BlockId(node)); };
  for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle) {
    const std::span<const Node> nodes = cycles_.nodes(cycle);
    if (cycles_.depth(cycle) > 1 || std::ranges::none_of(nodes, is_convergent)) continue;
    for (Node node : nodes) nests_[node] = cycle;
  }
}

bool ConvergentLoops::MayKeepOnly(EdgeId kept) const {
  const Edge& way = body_.edge(kept);
  const Node from = way.from.index();
  if (nests_[from] == kNoCycle) return true;
  const auto stays = [&](BlockId to) {
    return cycles_.innermost(to.index()) == cycles_.innermost(from);
  };
  return std::ranges::all_of(body_.out_edges(way.from), [&](EdgeId edge) {
    const BlockId to = body_.edge(edge).to;
    return to == way.to || nests_[to.index()] != nests_[from] || (stays(to) && stays(way.to));
  });
}

}  // namespace cfgkit::internal
