// The control flow that a function will have, tied to its blocks and values.

#ifndef PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_
#define PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/graph/ancestor_tree.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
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

  // Whether all the instructions among the values are in `node`. It has no branch to mispredict.
  bool AreLocal(std::span<const ValueId> values, Node node) const {
    Node difference = 0;
    for (ValueId value : values) {
      const uint32_t mask = value.is_inst() ? UINT32_MAX : 0;
      difference |= (homes_[InstId(value.index() & mask)] ^ node) & mask;
    }
    return difference == 0;
  }

  // Whether the definition of `value` will dominate the end of `node`.
  bool Reaches(ValueId value, Node node) const {
    if (!value.is_inst()) return true;
    const Node from = homes_[InstId(value.index())];
    if (from == node) return true;
    const bool is_invoke = body().opcode(InstId(value.index())) == Opcode::kInvoke;
    return is_invoke ? ReturnDominates(from, node) : dominators_.Dominates(from, node);
  }

  // The first original node after `earlier` that will dominate `node`, which is such a node itself.
  Node FirstDominatorAfter(Node earlier, Node node);

 private:
  bool ReturnDominates(Node invoke, Node node) const;
  void FindDetours(Node node);
  void FindDominators();
  void ListSelectorValues();
  void EndWithSwitch(Node guard);
  void PrepareClimbs();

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
  Graph forward_edges_;
  DominatorTree dominators_;
  // For FirstDominatorAfter, which fills them in: the same tree, and for each node the nearest
  // original one that dominates it.
  internal::AncestorTree climbs_;
  std::vector<Node> nearest_originals_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_WIRED_BODY_H_
