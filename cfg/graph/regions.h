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

// Finds the regions that are not two others in sequence, and not just a node that leads to its
// exit. Two of them are disjoint or nested, and only the header of a loop starts several. Takes
// O(E log N) time.
RegionTree FindRegions(const Graph& graph);

}  // namespace cfgkit

#endif  // CFG_GRAPH_REGIONS_H_
