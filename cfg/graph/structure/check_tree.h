// Proves a structured tree against its graph.

#ifndef CFG_GRAPH_STRUCTURE_CHECK_TREE_H_
#define CFG_GRAPH_STRUCTURE_CHECK_TREE_H_

#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/target.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit {

// Succeeds only if the tree uses nothing that the target lacks and takes exactly the graph's paths:
// every way out of every block leads to the block that the graph names, and to no other first.
// Otherwise names the first fault. Shares no logic with the structurizer, and takes O(N log² N).
absl::Status CheckTree(const Graph& graph, const Tree& tree, const Capabilities& target);

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_CHECK_TREE_H_
