// A body as the graph that the structurizer is given.

#ifndef PASSES_STRUCTURIZE_TREE_INPUT_H_
#define PASSES_STRUCTURIZE_TREE_INPUT_H_

#include <span>
#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/options.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "passes/structurize/call_traits.h"

namespace cfgkit::rewriting {

// Nodes are numbered in layout order, so a function gets the same tree after it has been written
// and read again.
class TreeInput {
 public:
  // Reuses its memory. No node has traits afterwards.
  void Compute(const Body& body);
  // Takes in changed edges, and blocks that were added at the end of the layout.
  void Update(const Body& body);

  const Graph& graph() const { return graph_; }
  BlockId block(Node node) const { return blocks_[node]; }
  Node node(BlockId block) const { return nodes_[block]; }
  // True of every graph with a cycle.
  bool has_backward_edge() const { return has_backward_edge_; }

  // From the next Update on, `node` seems to lead to just `successor`, or with kNoNode, nowhere.
  // Rewriting leaves its real edges alone.
  void Chain(Node node, Node successor);
  bool IsChained(Node node) const { return node < chain_.size() && chain_[node].is_set; }

  // Empty until something is marked.
  std::span<const NodeTraits> traits() const { return traits_; }
  // Returns whether the function has convergence tokens, whose sources it then marks too.
  bool MarkConvergent(const IrView& ir, CallTraitsCache& calls);
  // Returns whether it is. Ignores tokens.
  bool MarkIfConvergent(Node node, const IrView& ir, CallTraitsCache& calls);
  // Returns whether any branch is uniform, and marks nothing otherwise.
  bool MarkUniform(const Uniformity& uniformity);
  // Gives sizes, and says what may be copied.
  void MarkCopyable(const IrView& ir, bool exits_too);
  // Takes that back for blocks whose uniform values are used in others: the copies of such a value
  // might meet in a divergent phi.
  void KeepUniformValuesSingle(const IrView& ir, const Uniformity& uniformity);

  // Branch weights and cold blocks, by the graph's numbers.
  FrequencyHints Hints(const IrView& ir) const;

 private:
  struct ChainLink {
    bool is_set = false;
    Node successor = kNoNode;
  };

  NodeTraits& TraitsOf(Node node);

  Graph graph_;
  std::vector<BlockId> blocks_;
  IdMap<BlockId, Node> nodes_;
  std::vector<NodeTraits> traits_;
  std::vector<ChainLink> chain_;
  bool has_backward_edge_ = false;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_TREE_INPUT_H_
