// The nest of a graph's cycles, reducible (natural loops) or not.

#ifndef CFG_GRAPH_CYCLES_H_
#define CFG_GRAPH_CYCLES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/depth_first.h"
#include "cfg/graph/graph.h"
#include "cfg/support/check.h"

namespace cfgkit {

// Cycles are numbered from 0, each directly before those nested in it.
using Cycle = uint32_t;
inline constexpr Cycle kNoCycle = UINT32_MAX;

// The outermost cycles are the strongly connected components that have an edge. A cycle's header
// is the node that depth-first search reaches first; its children are the cycles that remain in it
// without the header. Nodes that the entry cannot reach, and their edges, are ignored.
//
// This is Havlak's forest ("Nesting of Reducible and Irreducible Loops"), built in near-linear
// time as in Ramalingam, "Identifying Loops in Almost Linear Time".
class CycleNest {
 public:
  CycleNest();
  explicit CycleNest(const Graph& graph) : CycleNest() { Compute(graph); }
  CycleNest(const CycleNest&);
  CycleNest& operator=(const CycleNest&);
  CycleNest(CycleNest&&) noexcept;
  CycleNest& operator=(CycleNest&&) noexcept;
  ~CycleNest();

  // Makes this the nest of `graph`, reusing its memory.
  void Compute(const Graph& graph);
  // The same, given a search of `graph` that is at hand, such as a dominator tree's.
  void Compute(const Graph& graph, const DepthFirstSearch& search);

  // An error if a successor is not in the graph. No node is then reachable.
  const absl::Status& status() const { return status_; }

  // The number of cycles.
  uint32_t size() const { return static_cast<uint32_t>(cycles_.size()); }

  // The size of the graph.
  uint32_t node_count() const { return static_cast<uint32_t>(places_.size()); }

  // The reachable nodes, ordered so that each cycle is one run with its header first, and every
  // edge leads to a later node unless it goes from within a cycle to that cycle's header.
  std::span<const Node> order() const { return order_; }
  // The position of a reachable node in `order()`.
  uint32_t position(Node node) const { return at(node).position; }
  bool reachable(Node node) const { return position(node) != kUnplaced; }

  // The smallest cycle that holds `node`, or kNoCycle.
  Cycle innermost(Node node) const { return at(node).cycle; }
  bool IsHeader(Node node) const {
    return innermost(node) != kNoCycle && header(innermost(node)) == node;
  }

  Node header(Cycle cycle) const { return order_[extent(cycle).begin]; }
  // The cycle directly around `cycle`, or kNoCycle.
  Cycle parent(Cycle cycle) const { return extent(cycle).parent; }
  // 1 for an outermost cycle, 0 for kNoCycle.
  uint32_t depth(Cycle cycle) const { return cycle == kNoCycle ? 0 : extent(cycle).depth; }
  // The cycle's run of `order()`, nested cycles included.
  std::span<const Node> nodes(Cycle cycle) const {
    return order().subspan(extent(cycle).begin, extent(cycle).size);
  }

  // Constant time.
  bool Contains(Cycle cycle, Node node) const {
    return position(node) - extent(cycle).begin < extent(cycle).size;
  }

  // Whether the header is the only entry.
  bool IsReducible(Cycle cycle) const { return extent(cycle).reducible; }
  // Whether every cycle is reducible.
  bool IsReducible() const;

  // An entry is the header, or a node of the cycle with a predecessor outside it. Constant time.
  bool IsEntry(Cycle cycle, Node node) const {
    const Node first = header(cycle);
    return node == first ||
           (Contains(cycle, node) && at(node).entered_from < places_[first].vertex);
  }
  // The header, then the other entries. Takes a step for each node of an irreducible cycle.
  std::vector<Node> Entries(Cycle cycle) const;

 private:
  static constexpr uint32_t kUnplaced = UINT32_MAX;
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Place {
    uint32_t position = kUnplaced;
    Cycle cycle = kNoCycle;
    // The node's index in search preorder, and the least such index among its common ancestors
    // with its predecessors. It is an entry of its cycles whose headers come after that ancestor.
    uint32_t vertex = 0;
    uint32_t entered_from = kNone;
  };

  struct Extent {
    uint32_t begin;
    uint32_t size;
    Cycle parent;
    uint32_t depth;
    bool reducible;
  };

  // What the construction knows of a node. It is indexed by, and holds, search preorder indices.
  struct Vertex {
    uint32_t collapsed_into;        // Union-find link to the outermost header found so far.
    uint32_t ancestor;              // Union-find link that leads to common ancestors.
    uint32_t header = kNone;        // Of the innermost cycle round it that it does not head.
    uint32_t incoming = kNone;      // The list of edges that a backward walk may follow.
    uint32_t back_edges = kNone;    // The list of edges to it from its descendants.
    uint32_t deferred = kNone;      // The list of edges whose ends have it as common ancestor.
    uint32_t entered_from = kNone;  // The least `Place::entered_from` collapsed into it.
    uint32_t size = 1;              // The number of nodes collapsed into it.
    uint32_t next_position = 0;     // Where the next member of its cycle goes in `order_`.
  };

  struct ListedEdge {
    uint32_t from;
    uint32_t to;
    uint32_t next;
  };

  void StartVertices(const DepthFirstSearch& search);
  bool FindNaturalLoops(const Graph& graph, const DepthFirstSearch& search);
  void FindAnyCycles(const Graph& graph, const DepthFirstSearch& search);
  uint32_t Find(uint32_t vertex, uint32_t Vertex::*link);
  void Prepend(uint32_t edge, uint32_t& list);
  void ListEdges(const Graph& graph, const DepthFirstSearch& search);
  void ClassifyEdgesInto(uint32_t vertex, const DepthFirstSearch& search);
  void ReleaseDeferredEdges(uint32_t vertex);
  void CollapseCycle(uint32_t header, const DepthFirstSearch& search);
  void LayOut(const DepthFirstSearch& search);
  void NumberCycles(const DepthFirstSearch& search);

  std::vector<Place> places_;
  std::vector<Extent> cycles_;
  std::vector<Node> order_;
  const Place& at(Node node) const {
    CFGKIT_CHECK(node < places_.size(), "the graph has no such node");
    return places_[node];
  }
  const Extent& extent(Cycle cycle) const {
    CFGKIT_CHECK(cycle < size(), "there is no such cycle");
    return cycles_[cycle];
  }

  absl::Status status_;
  DepthFirstSearch own_search_;
  std::vector<Vertex> vertices_;
  std::vector<ListedEdge> edges_;
  std::vector<uint32_t> pending_lists_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_CYCLES_H_
