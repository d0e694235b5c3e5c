#include "cfg/graph/frequency.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace cfgkit {
namespace {

// The figures are of the instructions that 19 scanners and state machines run once structurized for
// `simt`. The most sensitive is llhttp, which runs 7% more with 1, and 2% fewer with 5.
constexpr uint32_t kExitHalvings = 3;
// How the cycles within an irreducible one nest depends on the search, and so says little. With 3,
// llhttp runs 2% more.
constexpr uint32_t kTangledExitHalvings = 1;
// With 3, llhttp runs 1% more; 20 changes none.
constexpr uint32_t kMostExitHalvings = 9;
// From 0 to 10, all run as many.
constexpr uint32_t kColdHalvings = 10;
// What a cycle without a way out counts for.
constexpr double kMostTrips = 1 << 20;
constexpr double kRoundingError = 1e-10;
// With 0, llhttp runs 6% more; with 48, none runs fewer.
constexpr int kRelaxations = 12;

double Bounded(double frequency) {
  return std::clamp(frequency, Frequencies::kLeast, Frequencies::kMost);
}

}  // namespace

void Frequencies::Compute(const Graph& graph, const CycleNest& cycles,
                          const FrequencyHints& hints) {
  CFGKIT_CHECK(cycles.node_count() == graph.size(), "the cycles are those of another graph");
  CFGKIT_CHECK(hints.weights.empty() || hints.weights.size() == graph.edge_count(),
               "there must be a weight for each edge, or none");
  CFGKIT_CHECK(hints.cold.empty() || hints.cold.size() == graph.size(),
               "there must be a cold mark for each node, or none");
  nodes_.assign(graph.size(), {});
  edges_.assign(graph.edge_count(), {});
  cycles_.assign(cycles.size() + 1, {});
  if (cycles.order().empty()) return;
  for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
    const Cycle parent = cycles.parent(cycle);
    const bool is_tangled =
        !cycles.IsReducible(cycle) && parent != kNoCycle && !cycles.IsReducible(parent);
    StateOf(cycle).halvings =
        StateOf(parent).halvings + (is_tangled ? kTangledExitHalvings : kExitHalvings);
  }
  if (!hints.cold.empty()) SpreadCold(graph, cycles, hints.cold);
  open_.clear();
  for (Node node : cycles.order()) {
    ListEdges(graph, cycles, node);
    Weigh(graph, node, hints.weights);
  }
  for (Cycle cycle = cycles.size(); cycle-- > 0;) Solve(cycles, cycle);
  Solve(cycles, kNoCycle);
  for (Node node : cycles.order()) {
    double runs = 0;
    const Node root = Find(node, runs);
    nodes_[node].frequency = Bounded(runs * nodes_[root].entries);
  }
  if (!cycles.IsReducible()) Relax(graph, cycles);
}

// A header is reached after its latches, so a loop is not cold merely for ending in a cold node.
void Frequencies::SpreadCold(const Graph& graph, const CycleNest& cycles,
                             const std::vector<bool>& cold) {
  for (size_t position = cycles.order().size(); position-- > 0;) {
    const Node node = cycles.order()[position];
    bool leads_to_cold = !graph.successors(node).empty();
    for (Node to : graph.successors(node)) leads_to_cold &= nodes_[to].is_cold;
    nodes_[node].is_cold = cold[node] || leads_to_cold;
  }
}

// Gives each edge to its cycle, and leaves the weight that its shape suggests in `probability`.
void Frequencies::ListEdges(const Graph& graph, const CycleNest& cycles, Node node) {
  while (!open_.empty() && !cycles.Contains(open_.back(), node)) open_.pop_back();
  if (cycles.IsHeader(node)) open_.push_back(cycles.innermost(node));
  const uint32_t own_halvings = StateOf(cycles.innermost(node)).halvings;
  uint32_t edge = graph.first_edge(node);
  for (Node to : graph.successors(node)) {
    const auto left = std::partition_point(open_.begin(), open_.end(),
                                           [&](Cycle each) { return cycles.Contains(each, to); });
    CycleState& common = StateOf(left == open_.begin() ? kNoCycle : left[-1]);
    const uint32_t halvings = std::min(own_halvings - common.halvings, kMostExitHalvings) +
                              (nodes_[to].is_cold ? kColdHalvings : 0);
    edges_[edge] = {.probability = 1.0 / (1U << halvings), .from = node, .to = to};
    (common.last_edge == kNone ? common.first_edge : edges_[common.last_edge].next) = edge;
    common.last_edge = edge++;
  }
}

void Frequencies::Weigh(const Graph& graph, Node node, const std::vector<double>& weights) {
  const uint32_t first = graph.first_edge(node);
  const auto end = static_cast<uint32_t>(first + graph.successors(node).size());
  double given = 0;
  double guessed = 0;
  for (uint32_t edge = first; edge < end; ++edge) {
    given += weights.empty() ? 0 : weights[edge];
    guessed += edges_[edge].probability;
  }
  for (uint32_t edge = first; edge < end; ++edge) {
    edges_[edge].probability =
        given > 0 ? weights[edge] / given : edges_[edge].probability / guessed;
  }
}

// Returns the header of the largest solved cycle that holds `node`, or else the node, and sets
// `runs` to the runs of the node for each entry of that.
Node Frequencies::Find(Node node, double& runs) {
  runs = nodes_[node].trips;
  for (; nodes_[node].up != kNoNode; node = nodes_[node].up) {
    NodeState& state = nodes_[node];
    if (const NodeState& above = nodes_[state.up]; above.up != kNoNode) {
      state.entries = Bounded(state.entries * above.entries);
      state.up = above.up;
    }
    runs = Bounded(runs * state.entries);
  }
  return node;
}

// Follows one run of the header through the cycle, whose edges are listed in topological order.
// What leaves is summed, since the error of 1 less what returns would grow with each level.
void Frequencies::Solve(const CycleNest& cycles, Cycle cycle) {
  const Node header = cycle == kNoCycle ? 0 : cycles.header(cycle);
  nodes_[header].entries = 1;
  members_.assign(1, header);
  for (uint32_t edge = StateOf(cycle).first_edge; edge != kNone; edge = edges_[edge].next) {
    double runs = 0;
    NodeState& from = nodes_[Find(edges_[edge].from, runs)];
    const double share = runs * edges_[edge].probability;
    from.staying += share;
    const Node to = Find(edges_[edge].to, runs);
    if (to == header) continue;
    if (nodes_[to].entries == 0) members_.push_back(to);
    nodes_[to].entries += Bounded(from.entries * share);
  }
  if (cycle == kNoCycle) return;
  double leaving = 0;
  for (Node member : members_) {
    const double share = 1 - std::exchange(nodes_[member].staying, 0);
    if (share > kRoundingError) leaving += nodes_[member].entries * share;
  }
  NodeState& state = nodes_[header];
  state.trips = 1 / std::max(leaving, 1 / kMostTrips);
  state.entries = 0;
  state.is_inexact = !cycles.IsReducible(cycle);
  for (Node member : std::span(members_).subspan(1)) {
    nodes_[member].up = header;
    nodes_[member].entries = Bounded(nodes_[member].entries * state.trips);
    state.is_inexact |= nodes_[member].is_inexact;
  }
}

// Gauss-Seidel sweeps, in which `entries` is what has flowed into a node since it was last visited.
// A cycle that was solved exactly needs no help from its back edges.
void Frequencies::Relax(const Graph& graph, const CycleNest& cycles) {
  for (NodeState& state : nodes_) state.entries = 0;
  for (int sweep = 0; sweep <= kRelaxations; ++sweep) {
    if (sweep != 0) nodes_[0].entries += 1;
    for (Node node : cycles.order()) {
      NodeState& state = nodes_[node];
      const double entries = std::exchange(state.entries, 0);
      if (sweep != 0) state.frequency = Bounded(state.is_inexact ? entries : entries * state.trips);
      uint32_t edge = graph.first_edge(node);
      for (Node to : graph.successors(node)) {
        const double flow = state.frequency * edges_[edge++].probability;
        if (nodes_[to].is_inexact || cycles.position(to) > cycles.position(node)) {
          nodes_[to].entries += flow;
        }
      }
    }
  }
}

}  // namespace cfgkit
