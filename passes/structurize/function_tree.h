// The structured tree of a function, with what a back end needs to know of each edge.
//
//   const FunctionTree function(ir, kWasmTarget);
//   function.tree().Walk(enter, leave);  // At a kBlock, emit `function.block(node.block)`.

#ifndef PASSES_STRUCTURIZE_FUNCTION_TREE_H_
#define PASSES_STRUCTURIZE_FUNCTION_TREE_H_

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/options.h"
#include "cfg/graph/structure/print_tree.h"
#include "cfg/graph/structure/target.h"  // IWYU pragma: export
#include "cfg/graph/structure/tree.h"    // IWYU pragma: export
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

struct PhiCopy {
  InstId phi;
  ValueId value;
};

// All the edges from one block to one successor.
struct TreeEdge {
  BlockId to;
  // Whether the terminator's first edge is among them: that is the one for a true condition, for a
  // switch's default, and for an invoke that returns.
  bool is_first = false;
  // The constants for which a switch goes this way.
  std::vector<ValueId> case_values = {};
  // To be made at the start of the arm, all at once: one copy may read the phi of another.
  std::vector<PhiCopy> copies = {};
};

// Changes nothing, and lasts until the body changes. The tree names each block by its position in
// the body's layout. Blocks with convergent calls stay outside the loops that they follow, unless
// they use the loops' convergence tokens.
class FunctionTree {
 public:
  // The body must be sound. With a budget, in instructions, a small block may occur several times.
  FunctionTree(const IrView& ir, const Capabilities& target, uint32_t clone_budget = 0,
               uint32_t max_depth = kAnyDepth);

  // An error if the function's loops nest too deep for `max_depth`; the tree is then empty. Or
  // kUnimplemented if a block must lie partly inside a loop and partly after it, by its convergence
  // tokens; the tree then has the right paths, but the wrong lanes meet in that block. See
  // SplitAtOuterTokens.
  const absl::Status& status() const { return status_; }
  const Tree& tree() const { return tree_; }
  // The graph of which it is the tree.
  const Graph& graph() const { return graph_; }
  BlockId block(Node node) const { return ir_.body().blocks()[node]; }

  // One for each distinct successor of a node, in the order of its arms. A node with just one has
  // no arms, so those copies directly follow the block.
  std::vector<TreeEdge> EdgesOf(Node node) const;

  // Pseudo-code in which blocks and conditions have the names that assembly gives them.
  std::string ToText(TreeSyntax syntax = TreeSyntax::kPseudoCode) const;

 private:
  IrView ir_;
  Graph graph_;
  Tree tree_;
  absl::Status status_;
};

// Splits each block that uses the token of a loop which it has left, and then an outer one.
void SplitAtOuterTokens(const Module& module, Body& body);

}  // namespace cfgkit

#endif  // PASSES_STRUCTURIZE_FUNCTION_TREE_H_
