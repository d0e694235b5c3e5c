// Where threads that part at a branch meet again: the control half of uniformity analysis.

#ifndef CFG_GRAPH_CONTROL_DIVERGENCE_H_
#define CFG_GRAPH_CONTROL_DIVERGENCE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"

namespace cfgkit {

// Threads are taken to converge maximally: they run a node together whenever they are in the same
// iteration of every cycle round it. Joins are found by giving each side of a branch a label and
// pushing the labels forward, as in Rosemann, Moll and Hack, "An Abstract Interpretation for SPMD
// Divergence on Reducible Control Flow Graphs".
//
// That is quadratic on some graphs, so the total work is limited to a multiple of the graph's size.
// At the limit every effect that the graph could have is reported, which is always safe.
class ControlDivergence {
 public:
  struct Effect {
    enum Kind : uint8_t {
      // Threads come to `node` together by different edges, none of them a back edge.
      kJoin,
      // Threads come back to the header `node` together by different back edges.
      kLatchJoin,
      // Threads leave the cycle headed by `node` in different iterations.
      kDivergentExit,
      // Threads pass different entries of the irreducible cycle headed by `node`, so that which of
      // them run together in it depends on which entry is taken for its header.
      kDivergentEntry,
    };
    Kind kind;
    Node node;

    friend bool operator==(const Effect&, const Effect&) = default;
  };

  // Starts with no divergent branch. `graph` must outlive the calls that follow.
  void Reset(const Graph& graph);

  // Returns the effects that follow from `branch` being divergent and have not been reported
  // before, valid until the next call. An unreachable branch has none.
  std::span<const Effect> AddDivergentBranch(Node branch);

  bool WasReported(Effect effect) const { return (reported_[effect.node] >> effect.kind & 1) != 0; }
  const CycleNest& cycles() const { return cycles_; }

 private:
  // Threads with one label are together. A label is the number of the edge on which they parted
  // from the others or, after a join, the edge count plus the join's position.
  using Label = uint32_t;
  static constexpr Label kNoLabel = UINT32_MAX;

  // What has reached a member of the cycle being walked: a node, or a nested cycle as a whole.
  struct Arrival {
    Label label = kNoLabel;
    Node entry = kNoNode;
    Node other_entry = kNoNode;
    bool is_join = false;
  };

  void Walk(std::span<const Node> source, Cycle within);
  void Leave(std::span<const Node> member, Label label);
  void Arrive(Node node, Label label);
  std::span<const Node> MemberAround(Node node);
  void ReportJoin(Node node, Effect::Kind kind);
  void CheckEntries(Node meeting, Cycle within);
  void ReportDivergentEntry(Cycle cycle);
  void ReportDivergentExit(Cycle cycle);
  bool Report(Effect effect);
  void ReportEverything();

  const Graph* graph_ = nullptr;
  DominatorTree dominators_;
  CycleNest cycles_;
  int64_t steps_left_ = 0;
  bool reported_everything_ = false;
  std::vector<uint8_t> reported_;  // For each node, a bit for each kind of effect.
  std::vector<Effect> effects_;
  std::vector<Cycle> unwalked_cycles_;  // Newly found to have a divergent exit.

  // The walk in progress.
  Cycle within_ = kNoCycle;
  std::vector<Arrival> arrivals_;  // By position. The header's is for the back edges.
  std::vector<uint32_t> pending_;  // A heap of the other positions that hold an arrival.
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_CONTROL_DIVERGENCE_H_
