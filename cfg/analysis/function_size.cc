#include "cfg/analysis/function_size.h"

#include <algorithm>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/flow_graph.h"

namespace cfgkit {

FunctionSize MeasureFunction(const IrView& ir) {
  const Body& body = ir.body();
  FunctionSize size;
  for (const BlockId block : body.blocks()) {
    ++size.blocks;
    for (const InstId inst : body.insts(block)) size.instructions += ir.IsDebug(inst) ? 0 : 1;
  }

  const Graph graph = FlowGraph(body);
  const CycleNest nest(graph);
  std::vector<Node> last_predecessor(graph.size(), kNoNode);
  for (const Node node : nest.order()) {
    uint32_t ways = 0;
    for (const Node successor : graph.successors(node)) {
      if (last_predecessor[successor] != node) ++ways;
      last_predecessor[successor] = node;
    }
    if (ways > 1) size.cyclomatic_complexity += ways - 1;
    size.loop_depth = std::max(size.loop_depth, nest.depth(nest.innermost(node)));
  }
  size.cycles = nest.size();
  size.irreducible = !nest.IsReducible();
  return size;
}

}  // namespace cfgkit
