// Finds small joins that are cheaper to copy than to reach through a selector.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_
#define CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_

#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
#include "cfg/graph/structure/options.h"

namespace cfgkit::nesting {

// A copy of `source` takes over the edges from `predecessor` to it. The copies of a graph are
// numbered on from its nodes, and a later one may refer to an earlier one.
struct Clone {
  Node source;
  Node predecessor;
};

// Given the draft of `graph`, returns the copies that pay within the clone budget. It takes the
// joins that run most often for their size first. The draft is lost.
std::vector<Clone> ChooseClones(const Graph& graph, const TreeOptions& options, TreeMaker& maker);

// As TreeMaker::Refine, for the graph with those copies. In the tree each has the number of its
// original.
absl::Status RefineWithClones(const Graph& graph, const TreeOptions& options, TreeMaker& maker);

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_CLONES_H_
