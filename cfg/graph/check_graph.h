// Tells a caller what is wrong with a graph of its own.

#ifndef CFG_GRAPH_CHECK_GRAPH_H_
#define CFG_GRAPH_CHECK_GRAPH_H_

#include "absl/status/status.h"
#include "cfg/graph/graph.h"

namespace cfgkit::internal {

// Names the first successor that is not in the graph. Takes constant time if there is none.
absl::Status CheckGraph(const Graph& graph);

}  // namespace cfgkit::internal

#endif  // CFG_GRAPH_CHECK_GRAPH_H_
