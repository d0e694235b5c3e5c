// A body as a plain graph, for the algorithms of cfg/graph.

#ifndef CFG_IR_FLOW_GRAPH_H_
#define CFG_IR_FLOW_GRAPH_H_

#include "cfg/graph/graph.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"

namespace cfgkit {

// Node n is `BlockId(n)`, and its successors follow the block's outgoing edges. A removed block is
// a node that nothing reaches.
void BuildFlowGraph(const Body& body, Graph& graph);
Graph FlowGraph(const Body& body);

}  // namespace cfgkit

#endif  // CFG_IR_FLOW_GRAPH_H_
