// What the structurizer is told besides the graph.

#ifndef CFG_GRAPH_STRUCTURE_OPTIONS_H_
#define CFG_GRAPH_STRUCTURE_OPTIONS_H_

#include <cstdint>
#include <span>

#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/target.h"

namespace cfgkit {

struct NodeTraits {
  // What a copy of the node costs, in instructions.
  uint32_t size = 1;
  // Which lanes run the node together matters. It stays outside the loops that it follows, and
  // neither it nor any node that leads to it is copied.
  bool convergent = false;
  // All lanes that run the node together take the same successor.
  bool uniform = false;
  bool copyable = true;
  // The node that makes a convergence token which this one uses, and so dominates it. This one is
  // then inside that node's loops, even on its way out of them.
  Node token_source = kNoNode;
};

inline constexpr uint32_t kAnyDepth = UINT32_MAX;

struct TreeOptions {
  Capabilities target = kShaderTarget;
  // One for each node, or empty for the defaults. Read only while the tree is built.
  std::span<const NodeTraits> traits = {};
  // The total size of the copies that may be made where they are cheaper than a selector.
  uint32_t clone_budget = 0;
  // Puts the nodes without successors at the very end, so that where the target has no early
  // return, no test follows them. It may cost selectors if there are several; a single one
  // always goes there.
  bool exits_last = false;
  // The most loops, scopes, branches and tests that may lie inside each other. What is deeper is
  // flattened, which always succeeds if the graph's loops nest at least two levels less.
  uint32_t max_depth = kAnyDepth;
  // What is known of how often the edges are taken. Frequent jumps meet the fewest tests.
  const FrequencyHints* hints = nullptr;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_OPTIONS_H_
