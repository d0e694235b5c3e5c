// Changes a body, and keeps its edges, phis and attachments in step.

#ifndef CFG_IR_EDITOR_H_
#define CFG_IR_EDITOR_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/use_index.h"
#include "cfg/support/check.h"

namespace cfgkit {

namespace internal {
// What `value` becomes once all `replacements` are made. Shortens their chains for the next time.
ValueId FollowReplacements(IdMap<InstId, ValueId>& replacements, ValueId value);
}  // namespace internal

// A builder that also changes what is there. It costs nothing to make one for each function; call
// Finish after the last edit. An edit of an edge takes a step for each phi of its target, however
// many other edges lead there. Edits may move the insertion point, and end the life of spans that
// the body gave out.
class Editor : public Builder {
 public:
  Editor(const Module& module, Body& body);
  ~Editor();

  // Settles the layout, where an erased block has no place, and gives poison to debug
  // instructions that name erased values. Takes linear time; editing may go on afterwards.
  void Finish();

  // ---- Edges ----

  // Makes the edge lead to `to`, whose phis get `inputs` in order, or poison if there are none. The
  // edge must be an ordinary one, or lead from one landing pad to another.
  void RedirectEdge(EdgeId edge, BlockId to, std::span<const ValueId> inputs = {});
  // What the phis of its target receive on the edge. Valid until the next call.
  std::span<const ValueId> PhiInputs(EdgeId edge);

  // False for the indirect edges of a callbr, for those of funclets, and where a token is caught.
  bool CanSplitEdge(EdgeId edge) const;
  // Returns a new block on the edge, which now leads to it. A loop's `!llvm.loop` moves to the new
  // latch. An unwind edge is split by SplitLandingPad. A block has only one address, so the new
  // block on an edge of an indirectbr takes that address and all such edges.
  //
  //   from -> to    =>    from -> new -> to
  BlockId SplitEdge(EdgeId edge);
  // Returns a new block, with the phis that it needs, to which `edges` lead on their way to the
  // target that they share. They must be ordinary edges.
  //
  //   a -> to <- b    =>    a -> new <- b,  new -> to
  BlockId JoinEdges(std::span<const EdgeId> edges);
  // Gives each incoming edge a landing pad of its own that jumps to `pad`, whose landingpad
  // instruction becomes a phi of theirs.
  void SplitLandingPad(BlockId pad);

  // Turns a br, switch or indirectbr into a jump along this edge, which keeps `!llvm.loop` if it is
  // the loop's. Takes a step for each edge of the terminator.
  void KeepOnlyEdge(EdgeId edge);

  // ---- Terminators ----

  // Each erases the terminator and puts the insertion point in its place, with its location.
  // This one removes its edges too.
  void EraseTerminator(BlockId block);
  // This one returns them, each to be the Destination of a new terminator or given to DropEdge.
  std::vector<EdgeId> ReleaseTerminator(BlockId block);
  void DropEdge(EdgeId released);
  // Gives one terminator the `!llvm.loop` of another, which may have been erased.
  void CopyLoopMetadata(InstId from, InstId to);
  // Whether the edge is the one that the `!llvm.loop` of its terminator speaks of. Of a terminator
  // with several edges, that is judged by the graph as it was at the first such question.
  bool ClosesLoop(EdgeId edge);

  // ---- Blocks ----

  // An empty block that Finish will place after `anchor`, and after earlier blocks so placed.
  BlockId AddBlockAfter(BlockId anchor, std::string_view name = {});
  // Moves the instructions from `position` on, none a phi, to a new block that `block` jumps to.
  BlockId SplitBlock(BlockId block, uint32_t position);
  // Appends a block to its one predecessor, which must jump to it. It must have no phis, and its
  // address must not be taken. Takes a step for each instruction and outgoing edge of `block`.
  void MergeIntoPredecessor(BlockId block);
  // Only these blocks may lead to these blocks, or use their values other than in phis.
  void EraseBlocks(std::span<const BlockId> blocks);
  // Returns how many there were. Takes linear time.
  uint32_t EraseUnreachableBlocks();

  // ---- Instructions ----

  // Erases those that `should_erase` picks, in one pass over the block. None may be its terminator,
  // and by Finish only debug instructions may use them.
  template <typename Pick>
  void EraseIf(BlockId block, Pick should_erase) {
    bool any = false;
    for (InstId inst : body_.insts(block)) {
      if (!should_erase(inst)) continue;
      CFGKIT_CHECK(!IsTerminator(body_.opcode(inst)), "a terminator needs EraseTerminator");
      MarkErased(inst);
      any = true;
    }
    if (any) SweepErased(block);
  }
  void Erase(BlockId block, InstId inst) {
    EraseIf(block, [inst](InstId each) { return each == inst; });
  }
  // Puts instructions that the body made, and that are in no block, at the start of `block`.
  void Prepend(BlockId block, std::span<const InstId> insts);

  // Replaces every use of each instruction that has an entry, in one pass over the body and with no
  // use index. A replacement may itself have one, but not in a cycle.
  void ReplaceAllUses(IdMap<InstId, ValueId>& replacements);
  // Afterwards, erases those of a block. Nothing names them, so Finish need not look.
  void EraseReplaced(BlockId block, const IdMap<InstId, ValueId>& replacements);

  // ---- Uses ----

  // The first of these calls builds a use index, which this editor's later edits keep true. Changes
  // that are made directly to the body are not seen. `value` is an instruction or argument.
  std::vector<Use> UsesOf(ValueId value);
  BlockId BlockOf(InstId inst);
  void ReplaceAllUses(ValueId value, ValueId replacement);

 private:
  struct Placement {
    BlockId block;
    BlockId anchor;
  };

  internal::UseTracker& Tracker();
  void Detach(EdgeId edge);
  // Puts `block`, which has no terminator, on the edge.
  void Interpose(EdgeId edge, BlockId block);
  BlockId SplitIndirectEdges(BlockId target);
  void FindLoopEdges();
  void RemoveTerminator(BlockId block);
  void MoveTail(BlockId from, uint32_t position, BlockId to);
  void MarkErased(InstId inst);
  void SweepErased(BlockId block);
  void SettleLayout();
  void ForgetErasedValues();

  std::unique_ptr<internal::UseTracker> owned_tracker_;
  std::vector<Placement> placements_;
  std::vector<bool> loop_edges_;  // Empty until ClosesLoop needs it.
  std::vector<ValueId> phi_inputs_;
  std::vector<InstId> insts_;
  bool erased_blocks_ = false;
  bool erased_values_ = false;
};

}  // namespace cfgkit

#endif  // CFG_IR_EDITOR_H_
