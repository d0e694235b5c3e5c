// An estimate of how often each node and edge of a graph runs.

#ifndef CFG_GRAPH_FREQUENCY_H_
#define CFG_GRAPH_FREQUENCY_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/support/check.h"

namespace cfgkit {

// What is known beyond the shape of the graph. Either list may be empty.
struct FrequencyHints {
  // For each edge, how often it is taken beside the other edges of its node. Where all of a node's
  // are 0, nothing is known of them.
  std::vector<double> weights;
  // For each node, whether it hardly ever runs. So does one that can only lead to such nodes.
  std::vector<bool> cold;
};

// Takes the graph for a Markov chain. Without weights the edges of a node are equally likely, but
// for those that leave a cycle (1 to 8 for each cycle left) or lead to a cold node (1 to 1,024).
//
// A reducible graph is solved exactly, cycle by cycle, after Wu and Larus, "Static Branch Frequency
// and Program Profile Analysis". An irreducible one is first solved as if each cycle were entered
// at its header, and then relaxed a fixed number of times. The time is near-linear.
class Frequencies {
 public:
  // The frequency of a reachable node lies within these, however deep the nest or long the graph.
  static constexpr double kLeast = 1e-30;
  static constexpr double kMost = 1e30;

  Frequencies() = default;
  explicit Frequencies(const Graph& graph, const FrequencyHints& hints = {}) {
    Compute(graph, CycleNest(graph), hints);
  }

  // `cycles` is the nest of `graph`. Reuses this object's memory.
  void Compute(const Graph& graph, const CycleNest& cycles, const FrequencyHints& hints = {});

  // The runs for each run of the graph; 0 for what the entry cannot reach. Edges are numbered as by
  // Graph::first_edge.
  double node(Node node) const {
    CFGKIT_CHECK(node < nodes_.size(), "the graph has no such node");
    return nodes_[node].frequency;
  }
  double edge(uint32_t edge) const { return probability(edge) * nodes_[at(edge).from].frequency; }
  // The share of its node's runs that take the edge.
  double probability(uint32_t edge) const { return at(edge).probability; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct NodeState {
    double frequency = 0;
    double trips = 1;    // Of a header: its runs for each entry of its cycle.
    double entries = 0;  // Of the node or its cycle, for each entry of `up`, or of the graph.
    double staying = 0;  // The share of those that stay in the cycle being solved.
    Node up = kNoNode;   // Union-find link to the header of a cycle round it that is solved.
    bool is_cold = false;
    bool is_inexact = false;  // It heads a cycle that is irreducible, or holds one that is.
  };
  struct EdgeState {
    double probability = 0;
    Node from = 0;
    Node to = 0;
    uint32_t next = kNone;  // In the list of the smallest cycle that holds both ends.
  };
  struct CycleState {
    uint32_t first_edge = kNone;
    uint32_t last_edge = kNone;
    uint32_t halvings = 0;  // Of the weight of an edge that leaves it and all cycles round it.
  };

  const EdgeState& at(uint32_t edge) const {
    CFGKIT_CHECK(edge < edges_.size(), "the graph has no such edge");
    return edges_[edge];
  }
  // The graph as a whole comes first.
  CycleState& StateOf(Cycle cycle) { return cycles_[cycle == kNoCycle ? 0 : cycle + 1]; }

  void SpreadCold(const Graph& graph, const CycleNest& cycles, const std::vector<bool>& cold);
  void ListEdges(const Graph& graph, const CycleNest& cycles, Node node);
  void Weigh(const Graph& graph, Node node, const std::vector<double>& weights);
  Node Find(Node node, double& runs);
  void Solve(const CycleNest& cycles, Cycle cycle);
  void Relax(const Graph& graph, const CycleNest& cycles);

  std::vector<NodeState> nodes_;
  std::vector<EdgeState> edges_;
  std::vector<CycleState> cycles_;
  std::vector<Cycle> open_;  // The cycles round the node in hand, outermost first.
  std::vector<Node> members_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_FREQUENCY_H_
