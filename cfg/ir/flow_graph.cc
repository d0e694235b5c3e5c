#include "cfg/ir/flow_graph.h"

namespace cfgkit {

void BuildFlowGraph(const Body& body, Graph& graph) {
  graph.Clear();
  for (BlockId block : IdRange<BlockId>(body.block_count())) {
    graph.AddNode();
    for (EdgeId edge : body.out_edges(block)) graph.AddSuccessor(body.edge(edge).to.index());
  }
}

Graph FlowGraph(const Body& body) {
  Graph graph;
  BuildFlowGraph(body, graph);
  return graph;
}

}  // namespace cfgkit
