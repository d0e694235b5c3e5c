// Hides from the structurizer the regions whose branches are all uniform.

#ifndef PASSES_STRUCTURIZE_UNIFORM_REGIONS_H_
#define PASSES_STRUCTURIZE_UNIFORM_REGIONS_H_

#include <cstdint>
#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/editor.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// A single-entry single-exit region is *kept* if its own branches are uniform, whatever those of
// the regions in it are; the function is the outermost region. A *zone* is a region, with those in
// it that share its fate. The blocks and inner zones of a kept zone are chained in a straight
// line in which dominators come first, so it needs no selector and hands on its values as it always
// did.
class UniformRegions {
 public:
  UniformRegions(const Body& body, const TreeInput& input, const Uniformity& uniformity);

  // Whether the function's exits are among what is kept.
  bool keeps_exits() const { return zones_.front().kept; }
  bool keeps_all() const { return keeps_exits() && zones_.size() == 1; }
  bool keeps_any() const { return keeps_exits() || zones_.size() > 1; }

  // Makes each inner zone leave by one block, adding one where need be, and chains the kept zones.
  void ChainKeptZones(Editor& editor, TreeInput& input);

 private:
  struct Zone {
    bool kept;
    uint32_t parent;
    Node entry;
    Node exit;
    Node last = kNoNode;  // The block by which it leaves.
  };

  void CloseZones(Editor& editor, const TreeInput& input);

  std::vector<Zone> zones_;        // Each comes after its parent.
  std::vector<uint32_t> zone_of_;  // For each node, the innermost.
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_UNIFORM_REGIONS_H_
