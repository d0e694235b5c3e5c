// Dominance frontiers, and what follows from them: where phis go, and control dependence.

#ifndef CFG_GRAPH_FRONTIERS_H_
#define CFG_GRAPH_FRONTIERS_H_

#include <cstdint>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/post_dominators.h"

namespace cfgkit {

// A node's frontier holds the nodes that it does not strictly dominate, though it dominates one of
// their predecessors. Returns the frontiers as successor lists, each in ascending order. Time is
// linear in the result, which can be quadratic in the graph.
Graph DominanceFrontiers(const DominatorTree& dominators);

// Lists for each node the branches that decide whether it runs: those with one successor that it
// post-dominates, but which it does not strictly post-dominate. The last list is the virtual
// exit's, and is empty.
inline Graph ControlDependences(const PostDominatorTree& post_dominators) {
  return DominanceFrontiers(post_dominators.tree());
}

// Finds the nodes that need a phi for a variable, without listing any frontier: Sreedhar and Gao,
// "A Linear Time Algorithm for Placing phi-Nodes". A query looks at an edge at most once, and only
// at those parts of the tree that have an edge into the frontier.
class IteratedFrontier {
 public:
  IteratedFrontier() = default;
  IteratedFrontier(const Graph& graph, const DominatorTree& dominators) {
    Reset(graph, dominators);
  }

  // Prepares for queries about `graph`. Both arguments must outlive those queries.
  void Reset(const Graph& graph, const DominatorTree& dominators);

  // The iterated frontier of `definitions`, of which unreachable ones are ignored. If `is_live` is
  // given, a node that it rejects is left out and counts as no new definition. The result is valid
  // until the next query.
  std::span<const Node> Of(std::span<const Node> definitions,
                           const std::function<bool(Node)>& is_live = nullptr);

 private:
  struct Marks {
    // The least depth of a node to which an edge leads from this node's subtree.
    uint32_t shallowest_target = UINT32_MAX;
    // The last query that did each of these to the node.
    uint64_t queued = 0;
    uint64_t walked = 0;
    uint64_t reached = 0;
  };

  void Enqueue(Node node);
  void WalkSubtree(Node root, const std::function<bool(Node)>& is_live);

  const Graph* graph_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  uint64_t query_ = 0;
  std::vector<Marks> marks_;
  std::vector<std::pair<uint32_t, Node>> deepest_first_;
  std::vector<Node> result_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_FRONTIERS_H_
