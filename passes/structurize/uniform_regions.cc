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
    zones_.push_back({is_kept, outer, region.entry, region.exit});
  }
  for (uint32_t region : tree.innermost) zone_of_.push_back(zone_of_region[shifted(region)]);
}

// Inner zones come first, so an outer one with the same exit sees only their last blocks.
void UniformRegions::CloseZones(Editor& editor, const TreeInput& input) {
  const Body& body = editor.body();
  const auto first_added = static_cast<uint32_t>(body.block_count());
  const auto node_of = [&](BlockId block) {
    return block.index() < first_added ? input.node(block)
                                       : input.graph().size() + block.index() - first_added;
  };
  std::vector<std::vector<EdgeId>> edges_out(zones_.size());
  for (Node node = 0; node < input.graph().size(); ++node) {
    for (EdgeId edge : body.out_edges(input.block(node))) {
      const uint32_t index = zone_of_[node];
      if (input.node(body.edge(edge).to) == zones_[index].exit) edges_out[index].push_back(edge);
    }
  }
  for (auto index = static_cast<uint32_t>(zones_.size() - 1); index > 0; --index) {
    Zone& zone = zones_[index];
    const std::vector<EdgeId>& leaving = edges_out[index];
    BlockId last = body.edge(leaving.front()).from;
    if (leaving.size() > 1 || body.out_edges(last).size() > 1 || zone_of_[node_of(last)] != index) {
      last = editor.JoinEdges(leaving);
      zone_of_.push_back(index);
    }
    zone.last = node_of(last);
    if (zones_[zone.parent].exit == zone.exit) {
      edges_out[zone.parent].push_back(body.out_edges(last).front());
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
