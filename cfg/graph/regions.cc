#include "cfg/graph/regions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/post_dominators.h"

namespace cfgkit {
namespace {

// For each node, the number of edges from the nodes that it dominates to the others.
std::vector<int64_t> CountEscapingEdges(const Graph& graph, const DominatorTree& dominators) {
  std::vector<int64_t> counts(graph.size());
  const std::span<const Node> nodes = dominators.preorder();
  for (size_t i = nodes.size(); i-- > 0;) {
    const Node from = nodes[i];
    for (Node to : graph.successors(from)) {
      ++counts[from];
      --counts[dominators.Dominates(to, from) ? to : dominators.parent(to)];
    }
    if (i > 0) counts[dominators.parent(from)] += counts[from];
  }
  return counts;
}

// For each node, the depth of the deepest other node in its dominance frontier, or 0. An edge puts
// its target in the frontiers along a path up the tree, so the deepest targets claim their paths
// first, and later ones step over what is claimed.
std::vector<uint32_t> FindFrontierDepths(const DominatorTree& dominators) {
  const Graph& predecessors = dominators.predecessors();
  std::vector<uint32_t> depths(predecessors.size());
  std::vector<Node> unclaimed(predecessors.size());  // Leads up to the nearest such node.
  std::iota(unclaimed.begin(), unclaimed.end(), 0);
  std::vector<Node> by_depth(dominators.preorder().empty() ? 0 : 1, 0);
  for (size_t i = 0; i < by_depth.size(); ++i) {
    for (Node child : dominators.children(by_depth[i])) by_depth.push_back(child);
  }
  for (size_t i = by_depth.size(); i-- > 1;) {
    const Node to = by_depth[i];
    for (Node node : predecessors.successors(to)) {
      if (!dominators.reachable(node)) continue;
      while (node != to && dominators.depth(node) >= dominators.depth(to)) {
        if (unclaimed[node] == node) {
          depths[node] = dominators.depth(to);
          unclaimed[node] = dominators.parent(node);
        }
        node = unclaimed[node] = unclaimed[unclaimed[node]];
      }
    }
  }
  return depths;
}

// For each node, the places of its reachable predecessors in the tree's preorder, ascending.
Graph ListPredecessorPlaces(const Graph& graph, const DominatorTree& dominators) {
  Graph by_place;
  for (Node node : dominators.preorder()) by_place.AddNode(graph.successors(node));
  while (by_place.size() < graph.size()) by_place.AddNode();
  Graph places;
  places.AssignReverseOf(by_place);
  return places;
}

// A region is what its entry dominates, less what its exit does.
class ExitFinder {
 public:
  ExitFinder(const Graph& graph, const DominatorTree& dominators)
      : dominators_(dominators),
        post_dominators_(graph),
        frontier_depths_(FindFrontierDepths(dominators)),
        predecessor_places_(ListPredecessorPlaces(graph, dominators)),
        escaping_(CountEscapingEdges(graph, dominators)),
        next_exits_(graph.size(), kNoNode) {}

  // Appends the regions that start at `entry`, smallest first. A later one is more than a sequence
  // of regions only if it takes in another edge back to the entry. The nodes that `entry` dominates
  // must come first, so that the search can step over what theirs have passed.
  void Find(Node entry, std::vector<Region>& regions) {
    const auto add = [&](Node exit) {
      regions.push_back({.entry = entry, .exit = exit, .parent = kNoRegion});
    };
    passed_.assign(1, entry);
    int64_t latches_left = INT64_MAX;
    Node exit = post_dominators_.parent(entry);
    for (; exit != post_dominators_.virtual_exit(); exit = next_exits_[exit]) {
      if (!dominators_.Dominates(entry, exit)) {
        if (CountEdges(entry, exit) == escaping_[entry]) add(exit);
        break;
      }
      // A later exit may take in an edge that comes back, but not one that escapes.
      if (frontier_depths_[exit] <= dominators_.depth(entry)) {
        // Given that, what escapes `exit` goes to `entry` or escapes it too.
        const int64_t latches = CountEdges(exit, entry);
        if (escaping_[entry] > escaping_[exit] - latches) break;
        if (latches < std::exchange(latches_left, latches)) add(exit);
        if (latches == 0) break;
      }
      passed_.push_back(exit);
    }
    // An edge comes back from each exit that was passed, so it is no use to a dominator either.
    for (Node node : passed_) next_exits_[node] = exit;
  }

 private:
  // The edges to `to` from what `dominator` dominates.
  int64_t CountEdges(Node dominator, Node to) const {
    const std::span<const uint32_t> places = predecessor_places_.successors(to);
    const uint32_t first = dominators_.preorder_index(dominator);
    const auto end = static_cast<uint32_t>(first + dominators_.subtree(dominator).size());
    return std::lower_bound(places.begin(), places.end(), end) -
           std::lower_bound(places.begin(), places.end(), first);
  }

  const DominatorTree& dominators_;
  const PostDominatorTree post_dominators_;
  const std::vector<uint32_t> frontier_depths_;
  const Graph predecessor_places_;
  const std::vector<int64_t> escaping_;
  std::vector<Node> next_exits_;
  std::vector<Node> passed_;
};

}  // namespace

RegionTree FindRegions(const Graph& graph) {
  const DominatorTree dominators(graph);
  ExitFinder finder(graph, dominators);
  std::vector<Region> found;
  for (size_t i = dominators.preorder().size(); i-- > 0;)
    finder.Find(dominators.preorder()[i], found);

  RegionTree tree = {.regions = {}, .innermost = std::vector<uint32_t>(graph.size(), kNoRegion)};
  for (Node node : dominators.preorder()) {
    uint32_t region = node == 0 ? kNoRegion : tree.innermost[dominators.parent(node)];
    while (region != kNoRegion && tree.regions[region].exit == node) {
      region = tree.regions[region].parent;
    }
    for (; !found.empty() && found.back().entry == node; found.pop_back()) {
      const Node exit = found.back().exit;
      if (std::ranges::all_of(graph.successors(node), [&](Node to) { return to == exit; }))
        continue;
      tree.regions.push_back({.entry = node, .exit = exit, .parent = region});
      region = static_cast<uint32_t>(tree.regions.size() - 1);
    }
    tree.innermost[node] = region;
  }
  return tree;
}

}  // namespace cfgkit
