// Single-entry single-exit regions.

#ifndef CFG_GRAPH_REGIONS_H_
#define CFG_GRAPH_REGIONS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/graph.h"

namespace cfgkit {

inline constexpr uint32_t kNoRegion = UINT32_MAX;

// A set of nodes that edges enter only at `entry` and leave only for `exit`, which is outside the
// set and post-dominates it.
struct Region {
  Node entry;
  Node exit;
  uint32_t parent;  // The index of the region directly around this one, or kNoRegion.
};

struct RegionTree {
  std::vector<Region> regions;      // Each comes after its parent.
  std::vector<uint32_t> innermost;  // For each node, the smallest region round it, or kNoRegion.
};

// Finds the smallest region that starts at each reachable node, unless it is that node alone. Two
// such regions are disjoint or nested. Takes at least the time of `DominanceFrontiers`.
RegionTree FindRegions(const Graph& graph);

}  // namespace cfgkit

#endif  // CFG_GRAPH_REGIONS_H_
