// Finds small joins that are cheaper to copy than to reach through a selector.

#ifndef CFG_GRAPH_STRUCTURE_CLONES_H_
#define CFG_GRAPH_STRUCTURE_CLONES_H_

#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/graph/structure/tree_builder.h"

namespace cfgkit::structure {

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

}  // namespace cfgkit::structure

#endif  // CFG_GRAPH_STRUCTURE_CLONES_H_
