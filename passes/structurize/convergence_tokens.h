// What convergence tokens ask of the structurizer, and the edits that let a tree give it.

#ifndef PASSES_STRUCTURIZE_CONVERGENCE_TOKENS_H_
#define PASSES_STRUCTURIZE_CONVERGENCE_TOKENS_H_

#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

// A block that uses the token of a loop which it has left is *held* by that loop: only the lanes
// that left in one round run it together, so the tree has it inside.
//
// A `convergence.loop` that no cycle repeats is *idle*, as after `do { } while (false)`. It stands
// for its operand.
class ConvergenceTokens {
 public:
  // `input` is the body's, and must outlive this.
  ConvergenceTokens(const IrView& ir, const TreeInput& input);

  // For NodeTraits::token_source; kNoNode unless the node is held.
  Node SourceOf(Node node) const { return held_[node].source; }

  // A held block must end where it has done with its loop if it goes on to use another token, or,
  // unless `may_exit`, leaves the function.
  bool MustSplit(bool may_exit) const;
  void Split(Editor& editor, bool may_exit) const;

  // Replaces the idle tokens, whose regions no construct would keep together. Returns whether there
  // were any.
  bool ReplaceIdle(Editor& editor);

 private:
  struct Held {
    Node source = kNoNode;
    uint32_t end = 0;  // The position after the last use of a token of that loop.
    bool goes_on = false;
    bool exits = false;
  };

  void Visit(const IrView& ir, Node node);
  bool FindHolders();
  bool MustSplit(Node node, bool may_exit) const {
    return held_[node].goes_on || (held_[node].exits && !may_exit);
  }

  const TreeInput& input_;
  CycleNest cycles_;
  std::vector<Held> held_;
  IdMap<InstId, Node> sources_;      // Of each token; for an idle one, of what it stands for.
  IdMap<InstId, ValueId> operands_;  // Of each idle token.
  // Only with anchors: for each block that is held, or on the way to one, that loop's header.
  std::vector<Node> holders_;
  bool has_idle_ = false;
  bool has_anchors_ = false;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_CONVERGENCE_TOKENS_H_
