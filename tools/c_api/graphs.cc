// The C API's graphs, with their cycles and regions.

#include "tools/c_api/graphs.h"

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

#include "cfg/graph/check_graph.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/regions.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

struct cfgkit_cycles {
  cfgkit::CycleNest nest;
};

struct cfgkit_regions {
  cfgkit::RegionTree tree;
};

namespace cfgkit::c_api {

static_assert(kNoCycle == CFGKIT_NONE);
static_assert(kNoRegion == CFGKIT_NONE);

bool CopyGraph(const cfgkit_graph& graph, Graph& copy, char** error) {
  for (Node node = 0; node < graph.node_count; ++node) {
    copy.AddNode({graph.successors + copy.edge_count(), graph.successor_counts[node]});
  }
  return Require(copy.size() != 0, "the graph has no entry node", error) &&
         Succeeded(internal::CheckGraph(copy), error);
}

extern "C" {

cfgkit_graph* cfgkit_graph_of(cfgkit_value function) {
  const Body* body = BodyOf(function);
  if (body == nullptr) return nullptr;
  IdMap<BlockId, Node> nodes(body->block_count());
  uint32_t node_count = 0;
  size_t edge_count = 0;
  for (BlockId block : body->blocks()) {
    nodes[block] = node_count++;
    edge_count += body->out_edges(block).size();
  }
  char* memory = new char[sizeof(cfgkit_graph) + (node_count + edge_count) * sizeof(uint32_t)];
  auto* counts = reinterpret_cast<uint32_t*>(memory + sizeof(cfgkit_graph));
  uint32_t* successors = counts + node_count;
  auto* graph = new (memory) cfgkit_graph{node_count, counts, successors, nullptr};
  for (BlockId block : body->blocks()) {
    *counts++ = body->out_edges(block).size();
    for (BlockId successor : body->successors(block)) *successors++ = nodes[successor];
  }
  return graph;
}

cfgkit_cycles* cfgkit_find_cycles(const cfgkit_graph* graph, char** error) {
  Graph copy;
  return CopyGraph(*graph, copy, error) ? new cfgkit_cycles{CycleNest(copy)} : nullptr;
}

void cfgkit_cycles_destroy(cfgkit_cycles* cycles) { delete cycles; }

uint32_t cfgkit_cycle_count(const cfgkit_cycles* cycles) { return cycles->nest.size(); }

cfgkit_cycle cfgkit_cycle_at(const cfgkit_cycles* cycles, uint32_t index) {
  const CycleNest& nest = cycles->nest;
  if (index >= nest.size()) return {CFGKIT_NONE, CFGKIT_NONE, 0, false, {}};
  const std::span<const Node> nodes = nest.nodes(index);
  return {nest.header(index), nest.parent(index), nest.depth(index), nest.IsReducible(index),
          cfgkit_nodes{nodes.data(), nodes.size()}};
}

uint32_t cfgkit_innermost_cycle(const cfgkit_cycles* cycles, uint32_t node) {
  return node < cycles->nest.node_count() ? cycles->nest.innermost(node) : CFGKIT_NONE;
}

uint32_t* cfgkit_cycle_entries(const cfgkit_cycles* cycles, uint32_t index, size_t* count) {
  const CycleNest& nest = cycles->nest;
  return Export(index < nest.size() ? nest.Entries(index) : std::vector<Node>(), count);
}

cfgkit_regions* cfgkit_find_regions(const cfgkit_graph* graph, char** error) {
  Graph copy;
  return CopyGraph(*graph, copy, error) ? new cfgkit_regions{FindRegions(copy)} : nullptr;
}

void cfgkit_regions_destroy(cfgkit_regions* regions) { delete regions; }

uint32_t cfgkit_region_count(const cfgkit_regions* regions) { return regions->tree.regions.size(); }

cfgkit_region cfgkit_region_at(const cfgkit_regions* regions, uint32_t index) {
  if (index >= cfgkit_region_count(regions)) return {CFGKIT_NONE, CFGKIT_NONE, CFGKIT_NONE};
  const Region& region = regions->tree.regions[index];
  return {region.entry, region.exit, region.parent};
}

uint32_t cfgkit_innermost_region(const cfgkit_regions* regions, uint32_t node) {
  return node < regions->tree.innermost.size() ? regions->tree.innermost[node] : CFGKIT_NONE;
}

}  // extern "C"
}  // namespace cfgkit::c_api
