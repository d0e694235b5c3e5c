#include "passes/jump_threading/leftovers.h"

#include <algorithm>
#include <cstdint>
#include <span>

namespace cfgkit::jump_threading {
namespace {

enum class Fate : uint8_t { kOpen, kMayBypass, kDispatches };

}  // namespace

bool Decides(const Plan& plan, BlockId branch) {
  return std::ranges::any_of(plan.versions, [&](const Plan::Version& version) {
    return version.block == branch && version.only_edge;
  });
}

std::vector<EdgeId> FindLeftovers(const Body& body, const Plan& plan, BlockId branch) {
  std::vector<Fate> fates(plan.graph.size());
  for (Node node = Plan::kAfter + 1; node < plan.graph.size(); ++node) {
    if (plan.versions[node].block != branch) continue;
    fates[node] = plan.versions[node].only_edge ? Fate::kMayBypass : Fate::kDispatches;
  }
  Graph predecessors;
  predecessors.AssignReverseOf(plan.graph);
  for (const Fate fate : {Fate::kMayBypass, Fate::kDispatches}) {
    std::vector<Node> pending;
    for (Node node = 0; node < fates.size(); ++node) {
      if (fates[node] == fate) pending.push_back(node);
    }
    while (!pending.empty()) {
      const Node node = pending.back();
      pending.pop_back();
      for (Node earlier : predecessors.successors(node)) {
        if (fates[earlier] != Fate::kOpen || !plan.versions[earlier].is_changed) continue;
        fates[earlier] = fate;
        pending.push_back(earlier);
      }
    }
  }
  std::vector<EdgeId> leftovers;
  for (Node node = 0; node < fates.size(); ++node) {
    if (fates[node] == Fate::kDispatches && plan.versions[node].block != branch) continue;
    const std::span<const EdgeId> edges = plan.EdgesOf(body, node);
    for (size_t position = 0; position < edges.size(); ++position) {
      if (fates[plan.graph.successors(node)[position]] != Fate::kDispatches) continue;
      leftovers.push_back(edges[position]);
    }
  }
  std::ranges::sort(leftovers);
  return leftovers;
}

}  // namespace cfgkit::jump_threading
