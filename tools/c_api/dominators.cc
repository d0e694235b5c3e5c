// The C API's dominators, post-dominators and frontiers.

#include "cfg/graph/dominators.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfg/graph/frontiers.h"
#include "cfg/graph/post_dominators.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/graphs.h"

// For post-dominators, `graph` is reversed, and its last node is a virtual exit that callers never
// see.
struct cfgkit_dominators {
  bool Has(cfgkit::Node node) const { return node < node_count && tree.reachable(node); }
  uint32_t Visible(cfgkit::Node node) const { return node < node_count ? node : CFGKIT_NONE; }

  uint32_t node_count;
  cfgkit::Graph graph;
  cfgkit::DominatorTree tree;
  std::optional<cfgkit::Graph> frontiers = std::nullopt;
  std::optional<cfgkit::IteratedFrontier> iterated = std::nullopt;
};

namespace cfgkit::c_api {
namespace {

cfgkit_nodes NodesOf(std::span<const Node> nodes) { return {nodes.data(), nodes.size()}; }

}  // namespace

extern "C" {

cfgkit_dominators* cfgkit_find_dominators(const cfgkit_graph* graph, char** error) {
  Graph copy;
  if (!CopyGraph(*graph, copy, error)) return nullptr;
  return new cfgkit_dominators{copy.size(), copy, DominatorTree(copy)};
}

cfgkit_dominators* cfgkit_find_post_dominators(const cfgkit_graph* graph, char** error) {
  Graph copy;
  if (!CopyGraph(*graph, copy, error)) return nullptr;
  const PostDominatorTree post_dominators(copy);
  return new cfgkit_dominators{copy.size(), post_dominators.reversed(), post_dominators.tree()};
}

void cfgkit_dominators_destroy(cfgkit_dominators* dominators) { delete dominators; }

uint32_t cfgkit_immediate_dominator(const cfgkit_dominators* dominators, uint32_t node) {
  return dominators->Has(node) ? dominators->Visible(dominators->tree.parent(node)) : CFGKIT_NONE;
}

uint32_t cfgkit_common_dominator(const cfgkit_dominators* dominators, uint32_t a, uint32_t b) {
  if (!dominators->Has(a) || !dominators->Has(b)) return CFGKIT_NONE;
  return dominators->Visible(dominators->tree.NearestCommonDominator(a, b));
}

bool cfgkit_dominates(const cfgkit_dominators* dominators, uint32_t dominator, uint32_t node) {
  return dominators->Has(dominator) && dominators->Has(node) &&
         dominators->tree.Dominates(dominator, node);
}

cfgkit_nodes cfgkit_dominator_children(const cfgkit_dominators* dominators, uint32_t node) {
  return dominators->Has(node) ? NodesOf(dominators->tree.children(node)) : cfgkit_nodes();
}

cfgkit_nodes cfgkit_frontier(cfgkit_dominators* dominators, uint32_t node) {
  if (!dominators->Has(node)) return {};
  if (!dominators->frontiers) dominators->frontiers = DominanceFrontiers(dominators->tree);
  return NodesOf(dominators->frontiers->successors(node));
}

cfgkit_nodes cfgkit_iterated_frontier(cfgkit_dominators* dominators, cfgkit_nodes nodes) {
  std::vector<Node> definitions;
  for (const Node node : std::span(nodes.data, nodes.size)) {
    if (dominators->Has(node)) definitions.push_back(node);
  }
  if (!dominators->iterated) dominators->iterated.emplace(dominators->graph, dominators->tree);
  return NodesOf(dominators->iterated->Of(definitions));
}

}  // extern "C"
}  // namespace cfgkit::c_api
