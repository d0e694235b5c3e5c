// Chooses among the trees of a graph: the plain one, one whose guards are arranged, and flat ones.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_TREE_MAKER_H_
#define CFG_GRAPH_STRUCTURE_NESTING_TREE_MAKER_H_

#include <cstdint>

#include "absl/status/status.h"
#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/fit_proof.h"
#include "cfg/graph/structure/nesting/tree_builder.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/tree.h"

namespace cfgkit::nesting {

// Reuse one from graph to graph. Ignores the clone budget.
class TreeMaker {
 public:
  void Draft(const Graph& graph, const TreeOptions& options) { Build(graph, options, nullptr, {}); }
  // The same in two steps. The second writes nothing, and returns false, if it can be proved that
  // the tree has no test, as for most graphs.
  void Place(const Graph& graph, const TreeOptions& options) { builder_.Place(graph, options, {}); }
  bool WriteUnlessItFits(const Graph& graph, const TreeOptions& options);
  // Whether the graph that was placed, which has loops, might be placed otherwise if the node were
  // convergent.
  bool HeedsConvergenceOf(Node node) const {
    return builder_.placement().shapes().HeedsConvergenceOf(node);
  }
  // Whether a jump of the draft passes so many guards, or a guard is passed so often, that Refine
  // would arrange them.
  bool has_long_row() const {
    return builder_.longest_row() >= (builder_.has_loops() ? kLeastRow : kLeastRowWithoutLoops) ||
           !builder_.is_reducible();
  }

  // Each of these follows Draft, with the same arguments but for what TreeBuilder::Write allows,
  // and fails only if the graph's loops leave no way to meet `max_depth`. The first leaves guards
  // in rows.
  absl::Status LimitDepth(const Graph& graph, const TreeOptions& options) {
    return LimitDepth(graph, options, nullptr);
  }
  absl::Status Refine(const Graph& graph, const TreeOptions& options);

  const TreeBuilder& draft() const { return builder_; }
  Tree& tree();

 private:
  // Arranging guards takes a second draft, and gains most in loops. For `shader`, 13% of
  // PostgreSQL's blocks get one; with rows of 2 it would be 24%.
  static constexpr uint32_t kLeastRow = 3;
  // From 3 to 1,000, PostgreSQL's guards stay within 0.5% of their number.
  static constexpr uint32_t kLeastRowWithoutLoops = 6;

  void Build(const Graph& graph, const TreeOptions& options, const Frequencies* frequencies,
             const Flattening& flattening);
  void Write(const Graph& graph, const TreeOptions& options, const Frequencies* frequencies);
  absl::Status LimitDepth(const Graph& graph, const TreeOptions& options,
                          const Frequencies* frequencies);

  TreeBuilder builder_;
  FitProof proof_;
  Tree tree_;
  bool has_tree_ = false;
  CycleNest cycles_;
  Frequencies frequencies_;
};

// How many constructs lie inside each other at most. SPIR-V counts levels of blocks, so there a
// two-way branch whose arms only jump is none.
uint32_t DepthOf(const Tree& tree, bool counts_bare_branches = true);

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_TREE_MAKER_H_
