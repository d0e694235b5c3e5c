// Finds small joins that are cheaper to copy than to reach through a selector.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_
#define CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_

#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/tree_builder.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

// A copy of `source` takes over the edges from `predecessor` to it. The copies of a graph are
// numbered on from its nodes, and a later one may refer to an earlier one.
struct Clone {
  Node source;
  Node predecessor;
};

// Given the tree of `graph`, returns the copies that pay within the clone budget, and makes `tree`
// that of the graph with those copies, in which each still has the number of its original.
std::vector<Clone> CloneSmallJoins(const Graph& graph, const TreeOptions& options,
                                   TreeBuilder& builder, Tree& tree);

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_
