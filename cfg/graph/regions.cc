#include "cfg/graph/regions.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/frontiers.h"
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

// A region is what its entry dominates, less what its exit does.
class ExitFinder {
 public:
  ExitFinder(const Graph& graph, const DominatorTree& dominators)
      : dominators_(dominators),
        post_dominators_(graph),
        frontiers_(DominanceFrontiers(dominators)),
        escaping_(CountEscapingEdges(graph, dominators)),
        farthest_exits_(graph.size(), kNoNode) {}

  // Appends the regions that start at `entry`, smallest first. A later one is more than a sequence
  // of regions only if it takes in another edge back to the entry. The nodes that `entry` dominates
  // must come first, so that the search can step over their regions.
  void Find(Node entry, std::vector<Region>& regions) {
    const auto add = [&](Node exit) {
      regions.push_back({.entry = entry, .exit = exit, .parent = kNoRegion});
      farthest_exits_[entry] = exit;
    };
    int64_t latches_left = INT64_MAX;
    for (Node exit = post_dominators_.parent(entry);
         exit != post_dominators_.virtual_exit() && latches_left > 0; exit = NextExit(exit)) {
      if (!dominators_.Dominates(entry, exit)) {
        if (LeadsOnlyTo(entry, exit)) add(exit);
        return;
      }
      // A later exit may take in an edge that comes back, but not one that escapes.
      if (IsReentered(entry, exit)) continue;
      // Given that, what escapes `exit` goes to `entry` or escapes it too.
      const int64_t latches = CountEdgesBack(entry, exit);
      if (escaping_[entry] > escaping_[exit] - latches) return;
      if (latches < std::exchange(latches_left, latches)) add(exit);
    }
  }

 private:
  Node NextExit(Node exit) const {
    return farthest_exits_[exit] != kNoNode ? farthest_exits_[exit] : post_dominators_.parent(exit);
  }

  bool LeadsOnlyTo(Node entry, Node exit) const {
    return std::ranges::all_of(frontiers_.successors(entry),
                               [&](Node to) { return to == entry || to == exit; });
  }

  bool IsReentered(Node entry, Node exit) const {
    return std::ranges::any_of(frontiers_.successors(exit), [&](Node to) {
      return to != exit && dominators_.StrictlyDominates(entry, to);
    });
  }

  // The edges to `entry` from what `exit` dominates.
  int64_t CountEdgesBack(Node entry, Node exit) const {
    return std::ranges::count_if(dominators_.predecessors().successors(entry),
                                 [&](Node from) { return dominators_.Dominates(exit, from); });
  }

  const DominatorTree& dominators_;
  const PostDominatorTree post_dominators_;
  const Graph frontiers_;
  const std::vector<int64_t> escaping_;
  std::vector<Node> farthest_exits_;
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
