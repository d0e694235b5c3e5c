#include "cfg/graph/shortcuts.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit::internal {

void Shortcuts::Reset(const DominatorTree& dominators) {
  dominators_ = &dominators;
  questions_left_ = dominators.predecessors().size();
  has_tables_ = false;
  ClearStops();
}

void Shortcuts::ClearStops() {
  stops_.clear();
  positions_.clear();
}

void Shortcuts::MakeTables() {
  Graph graph;
  graph.AssignReverseOf(dominators_->predecessors());
  cycles_.Compute(graph, dominators_->search());
  dominator_climbs_.Reset(graph.size() + 1, graph.size());
  for (Node node : dominators_->preorder()) {
    dominator_climbs_.AddLeaf(node, node == 0 ? graph.size() : dominators_->parent(node));
  }
  cycle_climbs_.Reset(cycles_.size() + 1, cycles_.size());
  for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle) {
    const Cycle parent = cycles_.parent(cycle);
    cycle_climbs_.AddLeaf(cycle, parent == kNoCycle ? cycles_.size() : parent);
  }
}

// That of the smallest cycle that holds both nodes, or else 0.
uint32_t Shortcuts::HeaderPosition(Node node, Node other) const {
  if (cycles_.innermost(node) == kNoCycle || cycles_.innermost(other) == kNoCycle) return 0;
  const Cycle cycle =
      cycle_climbs_.CommonAncestor(cycles_.innermost(node), cycles_.innermost(other));
  return cycle == cycles_.size() ? 0 : cycles_.position(cycles_.header(cycle));
}

// In the order of the cycles, a path from a dominator to `node` that does not come to the dominator
// again stays after it. It gets beyond `node` only within a cycle that lacks the dominator.
Node Shortcuts::Highest(Node node) {
  if (!std::exchange(has_tables_, true)) MakeTables();
  if (positions_.empty()) {
    for (Node stop : stops_) positions_.push_back(cycles_.position(stop));
    std::sort(positions_.begin(), positions_.end());
  }
  const auto next = std::lower_bound(positions_.begin(), positions_.end(), cycles_.position(node));
  uint32_t least = next == positions_.begin() ? 0 : next[-1] + 1;
  if (next != positions_.end()) {
    least = std::max(least, HeaderPosition(node, cycles_.order()[*next]));
  }
  return dominator_climbs_.ClimbWhile(node, [&](Node above) {
    return above != cycles_.node_count() && cycles_.position(above) >= least;
  });
}

}  // namespace cfgkit::internal
