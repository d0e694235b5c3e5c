#include "passes/structurize/uniform_regions.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/depth_first.h"
#include "cfg/graph/regions.h"

namespace cfgkit::rewriting {

UniformRegions::UniformRegions(const Body& body, const TreeInput& input,
                               const Uniformity& uniformity) {
  const Graph& edges = input.graph();
  const DepthFirstSearch search(edges);
  RegionTree tree = FindRegions(edges);
  // The function is region 0 here. A zone's exit must have edges that can be joined.
  const auto shifted = [](uint32_t region) { return region == kNoRegion ? 0 : region + 1; };
  std::vector<bool> kept(tree.regions.size() + 1, true);
  bool joinable = true;
  for (Node node : search.preorder()) {
    const std::span<const Node> successors = edges.successors(node);
    if (successors.empty()) continue;
    const Opcode opcode = body.opcode(body.terminator(input.block(node)));
    joinable &= opcode == Opcode::kBr || opcode == Opcode::kSwitch;
    if (successors.size() > 1 && !uniformity.IsUniformBranch(input.block(node))) {
      kept[shifted(tree.innermost[node])] = false;
    }
  }
  if (!joinable && std::ranges::find(kept, false) != kept.end()) kept.assign(kept.size(), false);

  zones_.push_back({.kept = kept[0], .parent = 0, .entry = 0, .exit = kNoNode});
  std::vector<uint32_t> zone_of_region = {0};
  for (const Region& region : tree.regions) {
    const uint32_t outer = zone_of_region[shifted(region.parent)];
    const bool is_kept = kept[zone_of_region.size()];
    zone_of_region.push_back(is_kept == zones_[outer].kept ? outer : zones_.size());
    if (is_kept == zones_[outer].kept) continue;
    zones_.push_back({is_kept, outer, region.entry, region.exit, zones_[outer].depth + 1});
  }
  for (uint32_t region : tree.innermost) zone_of_.push_back(zone_of_region[shifted(region)]);
}

bool UniformRegions::Contains(uint32_t zone, Node node) const {
  uint32_t inner = zone_of_[node];
  while (zones_[inner].depth > zones_[zone].depth) inner = zones_[inner].parent;
  return inner == zone;
}

// Inner zones come first, so an outer one with the same exit sees only their last blocks.
void UniformRegions::CloseZones(Editor& editor, const TreeInput& input) {
  const Body& body = editor.body();
  const auto first_added = static_cast<uint32_t>(body.block_count());
  const auto node_of = [&](BlockId block) {
    return block.index() < first_added ? input.node(block)
                                       : input.graph().size() + block.index() - first_added;
  };
  std::vector<EdgeId> leaving;
  for (auto index = static_cast<uint32_t>(zones_.size() - 1); index > 0; --index) {
    Zone& zone = zones_[index];
    leaving.clear();
    for (EdgeId edge : body.in_edges(input.block(zone.exit))) {
      if (Contains(index, node_of(body.edge(edge).from))) leaving.push_back(edge);
    }
    const BlockId first = body.edge(leaving.front()).from;
    if (leaving.size() == 1 && body.out_edges(first).size() == 1 &&
        zone_of_[node_of(first)] == index) {
      zone.last = node_of(first);
    } else {
      zone.last = node_of(editor.JoinEdges(leaving));
      zone_of_.push_back(index);
    }
  }
}

void UniformRegions::ChainKeptZones(Editor& editor, TreeInput& input) {
  CloseZones(editor, input);
  input.Update(editor.body());
  // For each kept zone, the end of its line so far.
  std::vector<Node> ends(zones_.size(), kNoNode);
  const auto append = [&](uint32_t zone, Node first, Node last) {
    if (const Node end = std::exchange(ends[zone], last); end != kNoNode) input.Chain(end, first);
  };
  const DepthFirstSearch search(input.graph());
  for (Node node : search.reverse_postorder()) {
    const uint32_t index = zone_of_[node];
    const Zone& zone = zones_[index];
    if (zone.kept && node != zone.last) append(index, node, node);
    for (uint32_t each = index; each != 0 && zones_[each].entry == node;
         each = zones_[each].parent) {
      if (!zones_[each].kept) append(zones_[each].parent, node, zones_[each].last);
    }
  }
  if (keeps_exits()) input.Chain(ends.front(), kNoNode);
  for (uint32_t index = 1; index < zones_.size(); ++index) {
    if (zones_[index].kept) append(index, zones_[index].last, zones_[index].last);
  }
  input.Update(editor.body());
}

}  // namespace cfgkit::rewriting
