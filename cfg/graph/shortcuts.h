// Lets a walk against the edges leap over the parts of a graph in which it has nothing to find. It
// is no part of the public API.

#ifndef CFG_GRAPH_SHORTCUTS_H_
#define CFG_GRAPH_SHORTCUTS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/ancestor_tree.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit::internal {

// The *stops* are the nodes that a walk looks for, such as those that write a variable.
class Shortcuts {
 public:
  // The tree must be rooted at node 0, and outlive the questions. Takes constant time: the first
  // questions, one for each node, get no leap, and so pay for the tables that later ones use.
  void Reset(const DominatorTree& dominators);

  void ClearStops();
  // The node must be reachable. All stops are added before the next question.
  void AddStop(Node node) { stops_.push_back(node); }

  // A dominator of a reachable node, perhaps itself, such that no path from the dominator's latest
  // start to the node's start passes a stop. Takes logarithmic time.
  Node Leap(Node node) {
    if (questions_left_ == 0) return Highest(node);
    --questions_left_;
    return node;
  }

 private:
  void MakeTables();
  Node Highest(Node node);
  uint32_t HeaderPosition(Node node, Node other) const;

  const DominatorTree* dominators_ = nullptr;
  uint32_t questions_left_ = 0;
  bool has_tables_ = false;
  CycleNest cycles_;
  // The root of each is an extra node, after the last.
  AncestorTree dominator_climbs_;
  AncestorTree cycle_climbs_;
  std::vector<Node> stops_;
  std::vector<uint32_t> positions_;  // Of the stops in `cycles_.order()`, ascending. On demand.
};

}  // namespace cfgkit::internal

#endif  // CFG_GRAPH_SHORTCUTS_H_
