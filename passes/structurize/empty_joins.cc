#include "passes/structurize/empty_joins.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ir_view.h"
#include "passes/utils/debug_locations.h"

namespace cfgkit::rewriting {
namespace {

// Each edge that is sent on gives an input to every phi there. For `simt`, with 0 a flex scanner
// runs 10% more instructions; with 1,000 none of 19 scanners and state machines runs fewer.
constexpr size_t kMostOtherPhis = 4;
// Only a bound on work: from 1 to 1,000, those programs run as many instructions.
constexpr size_t kMostWalksOfEdges = 8;

class Bypasser {
 public:
  Bypasser(Editor& editor, const TreeInput& input, const CycleNest& cycles)
      : editor_(editor), body_(editor.body()), input_(input), cycles_(cycles) {}

  bool Run(const Tree& tree) {
    for (const TreeNode& node : tree.nodes()) {
      if (node.op != TreeOp::kSet || node.block == kNoNode) continue;
      const BlockId block = input_.block(node.block);
      if ((block.index() < is_touched_.size() && is_touched_[block]) || !IsEmpty(block)) continue;
      if (is_touched_.size() == 0) CountUses();
      is_touched_[block] = true;
      if (OnlyHandsOn(block)) Bypass(block);
    }
    if (changed_) editor_.Finish();
    return changed_;
  }

 private:
  bool IsEmpty(BlockId block) const {
    const std::span<const InstId> insts = body_.insts(block);
    if (body_.opcode(insts.back()) != Opcode::kBr || body_.out_edges(block).size() != 1)
      return false;
    for (size_t position = insts.size() - 1; position-- > 0;) {
      if (body_.opcode(insts[position]) == Opcode::kPhi) break;
      if (!editor_.ir().IsDebug(insts[position])) return false;
    }
    return !body_.has_address_taken(block) && !cycles_.IsHeader(input_.node(block));
  }

  void CountUses() {
    is_touched_.Assign(body_.block_count());
    uses_.Assign(body_.inst_count());
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        for (ValueId operand : body_.operands(inst)) {
          if (operand.is_inst() && !editor_.ir().IsDebug(inst)) ++uses_[operand.inst()];
        }
      }
    }
  }

  // Marks the next block, whose phis the counts will no longer describe.
  bool OnlyHandsOn(BlockId block) {
    const EdgeId onward = body_.out_edges(block).front();
    const BlockId next = body_.edge(onward).to;
    if (body_.phis(next).size() > body_.phis(block).size() + kMostOtherPhis) return false;
    is_touched_[next] = true;
    home_.Grow(body_.inst_count());
    uint32_t uses = 0;
    for (InstId phi : body_.phis(block)) {
      home_[phi] = block;
      uses += uses_[phi];
    }
    for (ValueId input : editor_.PhiInputs(onward)) uses -= IsPhiOf(input, block);
    return uses == 0;
  }

  bool IsPhiOf(ValueId value, BlockId block) const {
    return value.is_inst() && home_[value.inst()] == block;
  }

  MetadataId LoopHint(BlockId block) const {
    return body_.FindAttachment(body_.terminator(block), kLoopAttachment);
  }

  // A latch's `!llvm.loop` would come to speak of any other loop that it led back to.
  bool MaySendOn(BlockId from, BlockId block) const {
    const Opcode opcode = body_.opcode(body_.terminator(from));
    if ((opcode != Opcode::kBr && opcode != Opcode::kSwitch) || LoopHint(from)) return false;
    return !LoopHint(block) ||
           cycles_.innermost(input_.node(from)) == cycles_.innermost(input_.node(block));
  }

  // A phi must get the same value on all edges from one block, so none may lead to the next block
  // already.
  void Bypass(BlockId block) {
    const EdgeId onward = body_.out_edges(block).front();
    const BlockId next = body_.edge(onward).to;
    // Looking at every edge of a large join for each of many small blocks would be quadratic.
    work_ += body_.in_edges(next).size();
    if (work_ > kMostWalksOfEdges * size_t{body_.edge_count()}) return;
    leads_to_.Grow(body_.block_count());
    for (EdgeId edge : body_.in_edges(next)) leads_to_[body_.edge(edge).from] = block;
    const std::vector<EdgeId> edges(body_.in_edges(block).begin(), body_.in_edges(block).end());
    for (EdgeId edge : edges) {
      const BlockId from = body_.edge(edge).from;
      if (!MaySendOn(from, block) || (leads_to_[from] == block && !body_.phis(next).empty()))
        return;
    }
    std::vector<ValueId> inputs;
    for (EdgeId edge : edges) {
      inputs.clear();
      for (ValueId input : editor_.PhiInputs(onward)) {
        inputs.push_back(IsPhiOf(input, block) ? body_.phi_input(input.inst(), edge) : input);
        if (inputs.back().is_inst()) ++uses_[inputs.back().inst()];
      }
      const BlockId from = body_.edge(edge).from;
      editor_.RedirectEdge(edge, next, inputs);
      editor_.CopyLoopMetadata(body_.terminator(block), body_.terminator(from));
      if (std::exchange(leads_to_[from], block) != block)
        internal::MoveDebugInfoUp(editor_, block, from);
    }
    editor_.EraseBlocks({&block, 1});
    changed_ = true;
  }

  Editor& editor_;
  Body& body_;
  const TreeInput& input_;
  const CycleNest& cycles_;
  IdMap<BlockId, bool> is_touched_;
  IdMap<InstId, uint32_t> uses_;      // Never too low.
  IdMap<InstId, BlockId> home_;       // For the phis of the blocks that were looked at.
  IdMap<BlockId, BlockId> leads_to_;  // The last block whose successor a block was seen to lead to.
  size_t work_ = 0;
  bool changed_ = false;
};

}  // namespace

bool BypassEmptyJoins(Editor& editor, const TreeInput& input, const Tree& tree,
                      const CycleNest& cycles) {
  return Bypasser(editor, input, cycles).Run(tree);
}

}  // namespace cfgkit::rewriting
