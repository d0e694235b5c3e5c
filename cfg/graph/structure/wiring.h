// From a tree back to a graph: the control flow of the function once it has been rewritten.

#ifndef CFG_GRAPH_STRUCTURE_WIRING_H_
#define CFG_GRAPH_STRUCTURE_WIRING_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::internal {

using WireId = uint32_t;
inline constexpr WireId kNoWire = UINT32_MAX;
inline constexpr uint32_t kNotSet = UINT32_MAX;

enum class WiringKind : uint8_t {
  kOriginal,  // A block of the graph, with an edge for each distinct successor.
  kGuard,     // A test of the selector, with an edge for each arm.
  kEmpty,     // Has one edge.
};

struct WiringNode {
  WiringKind kind;
  Node block;  // For kOriginal.
  WireId first_out;
  uint32_t out_count = 0;
  WireId first_in = kNoWire;  // The list goes on through Wire::next_in.
  // If edges go back to this node: the block that they are heading for, and its selector value.
  Node repeated_block = kNoNode;
  uint32_t repeated_value = kNotSet;
};

struct Wire {
  bool goes_back() const { return to <= from; }

  Node from;
  Node to = kNoNode;
  // From an original block: the successor that it had here.
  Node successor = kNoNode;
  // From a guard: the selector's values that take this edge.
  SelectorRange values = {0, kNotSet};
  // What the edge assigns to the selector.
  uint32_t set = kNotSet;
  WireId next_in = kNoWire;
};

// A branch, loop or scope of the tree in terms of wiring nodes. A place that is never reached is
// kNoNode.
struct WiringConstruct {
  TreeIndex index;
  Node header;
  Node merge = kNoNode;
  Node continue_target = kNoNode;  // For a loop.
};

struct WiringOptions {
  // Adds empty nodes until no node is the header of two constructs, nor the merge or continue
  // target of two, and each loop has one back edge. A tail exit may be no construct.
  bool unique = false;
  // If not empty, only uniform branches outside all others share a merge, so that the places where
  // uniform paths meet are not joins of divergent ones too.
  std::span<const NodeTraits> traits = {};
  // Whether Wiring::constructs is wanted. Either of the above has them listed anyway.
  bool lists_constructs = false;
};

// Nodes are numbered in the order of the code, so only the edges that repeat a loop go backwards.
// No two edges of a node have the same target. Structurizing this graph very rarely needs a
// selector.
class Wiring {
 public:
  // No test may follow a block without successors: see TreeOptions::exits_last. Reuses its memory.
  void Compute(const Graph& graph, const Tree& tree, const WiringOptions& options = {});

  uint32_t size() const { return static_cast<uint32_t>(nodes_.size()); }
  const WiringNode& node(Node node) const { return nodes_[node]; }
  uint32_t edge_count() const { return static_cast<uint32_t>(edges_.size()); }
  const Wire& edge(WireId id) const { return edges_[id]; }
  std::span<const Wire> out_edges(Node node) const {
    return {edges_.begin() + nodes_[node].first_out, nodes_[node].out_count};
  }
  // Visits the id of each edge that leads to `node`, those that go back last.
  template <typename Visit>
  void ForEachInEdge(Node node, Visit&& visit) const {
    for (WireId id = nodes_[node].first_in; id != kNoWire; id = edges_[id].next_in) visit(id);
  }
  // In the order of the tree, which is outermost first.
  std::span<const WiringConstruct> constructs() const {
    return {constructs_.begin(), constructs_.end()};
  }

  void ToGraph(Graph& graph) const;
  // The tree that this is the wiring of, which has no selector, with the wiring's nodes for blocks.
  // A loop whose back edges were joined in an empty node has that as its continuing part.
  Tree ToTree(const Tree& tree) const;

 private:
  class Builder;

  // Edges that have no target yet, linked through `next_in`.
  struct EdgeList {
    WireId first = kNoWire;
    WireId last = kNoWire;
  };
  struct OpenConstruct {
    EdgeList exits = {};
    EdgeList repeats = {};
    Node header = kNoNode;
    uint32_t construct = 0;
    bool continued = false;
  };
  // An edge that will lead to a construct's merge, and one to its continue target.
  struct Witnesses {
    WireId merge = kNoWire;
    WireId continue_target = kNoWire;
  };
  // Where in the tree an empty node lies.
  enum class Side : uint8_t { kBefore, kAtStart, kAtEnd, kAfter };
  struct Spot {
    TreeIndex index;
    Side side;
  };

  Stack<WiringNode> nodes_;
  std::vector<Spot> spots_;  // In the order of the nodes. Those on parallel edges have none.
  Stack<Wire> edges_;
  Stack<WiringConstruct> constructs_;
  Stack<Witnesses> witnesses_;
  Stack<OpenConstruct> open_;
  Stack<uint32_t> open_index_;       // For each tree node, in `open_`.
  Stack<WireId> continued_by_;       // For each edge that an empty node was put on.
  Stack<uint32_t> last_round_seen_;  // For each node; finds parallel edges.
};

}  // namespace cfgkit::internal

#endif  // CFG_GRAPH_STRUCTURE_WIRING_H_
