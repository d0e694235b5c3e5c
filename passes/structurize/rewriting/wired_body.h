// The control flow that a function will have, tied to its blocks and values.

#ifndef PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_
#define PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/ancestor_tree.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/stack.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/tree_input.h"

namespace cfgkit::rewriting {

using internal::Wire;
using internal::WireId;
using internal::Wiring;
using internal::WiringKind;

// Every Node here is a node of the wiring. Those that the structurizer adds are *new*.
class WiredBody {
 public:
  // Adds an empty block for each new node. Blocks that `wiring` leaves out must have been erased.
  // Reuses its memory; the arguments must outlive the rewriting.
  void Start(const TreeInput& input, const Wiring& wiring, Editor& editor);

  const Wiring& wiring() const { return *wiring_; }
  Editor& editor() const { return *editor_; }
  Body& body() const { return editor_->body(); }

  uint32_t size() const { return wiring_->size(); }
  const std::vector<BlockId>& blocks() const { return blocks_; }
  BlockId block(Node node) const { return blocks_[node]; }
  Node node(BlockId block) const { return nodes_[block]; }
  // The node of one of the graph's.
  Node NodeOfOriginal(Node original) const { return nodes_[input_->block(original)]; }
  bool IsNew(Node node) const { return wiring_->node(node).kind != WiringKind::kOriginal; }
  // Whether the wiring does not show the real edges of its block: see TreeInput::Chain.
  bool IsChained(Node node) const {
    return !IsNew(node) && input_->IsChained(wiring_->node(node).block);
  }

  // ---- Edges ----

  // For an edge of the body that leads, or will lead, to a new block: the wiring's. Else kNoWire.
  WireId Detour(EdgeId edge) const { return detours_[edge]; }
  // Gives the body the wiring's edges. New blocks end in a jump, or a branch or switch on poison,
  // and the new inputs of phis are poison.
  void Relink();
  // What the selector holds in the IR for one of the tree's values. Where a guard is a switch they
  // are numbered without gaps, so that it can be a table, and from 1, since
  // back ends take a comparison with 0 to be rarely true.
  ValueId SelectorConstant(uint32_t value) const;

  // ---- Values ----

  Node home(InstId inst) const { return homes_[inst]; }
  // For an instruction that is made after Start.
  void SetHome(InstId inst, Node node) {
    homes_.Grow(body().inst_count());
    homes_[inst] = node;
  }

  // Whether the home of each operand of these will dominate `node`, and is `node` or has not been
  // marked. Only for use before any instruction is added.
  bool SurelyReachAll(std::span<const InstId> users, Node node) const;
  // Those that end in an invoke are marked from the start.
  void MarkUnsure(Node node) { subtrees_[node].sure_size = 1; }

  // Whether the definition of `value` will dominate the end of `node`.
  bool Reaches(ValueId value, Node node) const {
    if (!value.is_inst()) return true;
    const Node from = homes_[InstId(value.index())];
    if (from == node) return true;
    const bool is_invoke = body().opcode(InstId(value.index())) == Opcode::kInvoke;
    return is_invoke ? ReturnDominates(from, node) : Dominates(from, node);
  }

  // The node that will immediately dominate `node`, which is not the entry.
  Node dominator(Node node) const { return dominators_.parent(node); }
  // The first original node after `earlier` that will dominate `node`, which is such a node itself.
  Node FirstDominatorAfter(Node earlier, Node node) const;

 private:
  // A node's run of the preorder of the dominator tree.
  struct Subtree {
    uint32_t first = 0;
    uint32_t size = 1;
    uint32_t sure_size = 0;
    Node nearest_original = 0;  // Of the node's dominators.
  };

  bool Dominates(Node dominator, Node node) const {
    return subtrees_[node].first - subtrees_[dominator].first < subtrees_[dominator].size;
  }
  bool ReturnDominates(Node invoke, Node node) const;
  void FindDetours(Node node);
  void FindDominators();
  void ListSelectorValues();
  void EndWithSwitch(Node guard);

  const TreeInput* input_ = nullptr;
  const Wiring* wiring_ = nullptr;
  Editor* editor_ = nullptr;
  std::vector<BlockId> blocks_;
  IdMap<BlockId, Node> nodes_;
  IdMap<InstId, Node> homes_;
  IdMap<EdgeId, WireId> detours_;
  std::vector<WireId> edge_toward_;  // For each successor of the node in hand.
  // Empty unless a guard is a switch: in ascending order, each value that the selector gets, and
  // the first node that sets it.
  std::vector<std::pair<uint32_t, Node>> selector_values_;
  // For each original node: whether an edge from it takes a detour, and whether one to it does.
  std::vector<uint8_t> has_detours_;
  std::vector<uint8_t> loses_edges_;
  internal::AncestorTree dominators_;
  // For each node, and then one that holds them all. That is the home of `no_inst_`, which stands
  // for the values that are no instructions.
  internal::Stack<Subtree> subtrees_;
  uint32_t no_inst_ = 0;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_
