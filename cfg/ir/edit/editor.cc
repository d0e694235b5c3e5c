// The editor's work on blocks, instructions and uses. That on edges is in editor_edges.cc.

#include "cfg/ir/editor.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/edit/use_tracker.h"
#include "cfg/support/check.h"

namespace cfgkit {

ValueId internal::FollowReplacements(IdMap<InstId, ValueId>& replacements, ValueId value) {
  const auto is_replaced = [&](ValueId each) {
    return each.is_inst() && each.index() < replacements.size() && replacements[each.inst()];
  };
  ValueId last = value;
  while (is_replaced(last)) last = replacements[last.inst()];
  while (value != last) value = std::exchange(replacements[value.inst()], last);
  return last;
}

Editor::Editor(const Module& module, Body& body) : Builder(module, body) {}
Editor::~Editor() = default;

void Editor::Finish() {
  if (erased_blocks_ || !placements_.empty()) SettleLayout();
  if (erased_values_) ForgetErasedValues();
  placements_.clear();
  erased_blocks_ = erased_values_ = false;
}

// The placements form a forest under the other blocks, and the layout is its preorder.
void Editor::SettleLayout() {
  struct Links {
    BlockId last_child;
    BlockId earlier_sibling;
    bool anchored = false;
  };
  IdMap<BlockId, Links> links(body_.block_count());
  for (const Placement& placement : placements_) {
    links[placement.block].anchored = true;
    links[placement.block].earlier_sibling =
        std::exchange(links[placement.anchor].last_child, placement.block);
  }
  std::vector<BlockId> layout;
  layout.reserve(body_.blocks().size());
  std::vector<BlockId> pending;
  for (BlockId root : body_.blocks()) {
    if (!links[root].anchored) pending.push_back(root);
    while (!pending.empty()) {
      const BlockId block = pending.back();
      pending.pop_back();
      if (!body_.insts(block).empty()) layout.push_back(block);
      for (BlockId child = links[block].last_child; child; child = links[child].earlier_sibling) {
        pending.push_back(child);
      }
    }
  }
  body_.SetLayout(layout);
}

void Editor::ForgetErasedValues() {
  for (BlockId block : body_.blocks()) {
    for (InstId inst : body_.insts(block)) {
      if (body_.opcode(inst) != Opcode::kDebugRecord && body_.opcode(inst) != Opcode::kCall) {
        continue;
      }
      for (ValueId& operand : body_.mutable_operands(inst)) {
        if (!operand.is_inst()) continue;
        const Inst& named = body_.inst(operand.inst());
        if (named.opcode == Opcode::kRemoved && ir().IsDebug(inst)) operand = Poison(named.type);
      }
    }
  }
}

BlockId Editor::AddBlockAfter(BlockId anchor, std::string_view name) {
  const BlockId block = AddBlock(name);
  placements_.push_back({block, anchor});
  return block;
}

// Appends the instructions of `from` from `position` on, and its edges, to `to`.
void Editor::MoveTail(BlockId from, uint32_t position, BlockId to) {
  for (size_t i = position; i < body_.insts(from).size(); ++i) {
    const InstId inst = body_.insts(from)[i];
    body_.AppendInst(to, inst);
    if (tracker_ != nullptr) tracker_->NoteBlock(inst, to);
  }
  body_.SetInsts(from, body_.insts(from).first(position));
  body_.SetOutEdges(to, body_.out_edges(from));
  body_.SetOutEdges(from, {});
}

BlockId Editor::SplitBlock(BlockId block, uint32_t position) {
  CFGKIT_CHECK(position >= body_.phis(block).size() && position < body_.insts(block).size(),
               "a block is split after its phis and before its end");
  const BlockId tail = AddBlockAfter(block);
  MoveTail(block, position, tail);
  InsertAtEnd(block);
  SetLocation(body_.location_of(body_.insts(tail).front()));
  Jump(tail);
  return tail;
}

void Editor::MergeIntoPredecessor(BlockId block) {
  CFGKIT_CHECK(body_.in_edges(block).size() == 1, "the block has not just one incoming edge");
  CFGKIT_CHECK(body_.phis(block).empty(), "the block has phis");
  CFGKIT_CHECK(!body_.has_address_taken(block), "the block's address is taken");
  const BlockId predecessor = body_.edge(body_.in_edges(block).front()).from;
  CFGKIT_CHECK(body_.out_edges(predecessor).size() == 1, "the predecessor does not just jump");
  EraseTerminator(predecessor);
  MoveTail(block, 0, predecessor);
  erased_blocks_ = true;
}

void Editor::EraseBlocks(std::span<const BlockId> blocks) {
  for (BlockId block : blocks) {
    CFGKIT_CHECK(block != kEntryBlock, "the entry block cannot be erased");
    for (InstId inst : body_.insts(block)) MarkErased(inst);
    body_.SetInsts(block, {});
    erased_blocks_ = true;
  }
  for (BlockId block : blocks) {
    for (EdgeId edge : body_.out_edges(block)) Detach(edge);
    body_.SetOutEdges(block, {});
  }
  for (BlockId block : blocks) {
    CFGKIT_CHECK(body_.in_edges(block).empty(), "an edge still leads to an erased block");
  }
}

uint32_t Editor::EraseUnreachableBlocks() {
  IdMap<BlockId, uint8_t> reached(body_.block_count());
  std::vector<BlockId> blocks;
  blocks.reserve(body_.blocks().size());
  blocks.push_back(kEntryBlock);
  reached[kEntryBlock] = true;
  for (size_t i = 0; i < blocks.size(); ++i) {
    for (EdgeId edge : body_.out_edges(blocks[i])) {
      const BlockId to = body_.edge(edge).to;
      if (!std::exchange(reached[to], true)) blocks.push_back(to);
    }
  }
  blocks.clear();
  for (BlockId block : body_.blocks()) {
    if (!reached[block] && !body_.insts(block).empty()) blocks.push_back(block);
  }
  EraseBlocks(blocks);
  return static_cast<uint32_t>(blocks.size());
}

// The type stays, for the poison that debug instructions will get.
void Editor::MarkErased(InstId inst) {
  const TypeId type = body_.inst(inst).type;
  erased_values_ |= type != kVoidType;
  body_.ReplaceInst(inst, {.opcode = Opcode::kRemoved, .type = type});
}

void Editor::SweepErased(BlockId block) {
  insts_.clear();
  for (InstId inst : body_.insts(block)) {
    if (body_.opcode(inst) != Opcode::kRemoved) {
      insts_.push_back(inst);
    } else if (block == block_ && position_ != kEnd && insts_.size() < position_) {
      --position_;
    }
  }
  body_.SetInsts(block, insts_);
}

void Editor::Prepend(BlockId block, std::span<const InstId> insts) {
  insts_.assign(insts.begin(), insts.end());
  for (InstId inst : insts) NotePlaced(inst, block);
  if (block == block_ && position_ != kEnd) position_ += insts.size();
  insts_.insert(insts_.end(), body_.insts(block).begin(), body_.insts(block).end());
  body_.SetInsts(block, insts_);
}

void Editor::ReplaceAllUses(IdMap<InstId, ValueId>& replacements) {
  const uint32_t unreplaced = body_.inst_count();
  replacements.Grow(unreplaced + 1);
  for (BlockId block : body_.blocks()) {
    for (InstId inst : body_.insts(block)) {
      const std::span<const ValueId> operands = body_.operands(inst);
      for (const ValueId& operand : operands) {
        // One test of any operand, since whether it is an instruction cannot be predicted.
        if (!replacements[InstId(std::min(operand.bits(), unreplaced))]) continue;
        SetOperand(inst, &operand - operands.data(),
                   internal::FollowReplacements(replacements, operand));
      }
    }
  }
}

void Editor::EraseReplaced(BlockId block, const IdMap<InstId, ValueId>& replacements) {
  const bool erased_others = erased_values_;
  EraseIf(block, [&](InstId inst) { return static_cast<bool>(replacements[inst]); });
  erased_values_ = erased_others;
}

internal::UseTracker& Editor::Tracker() {
  if (tracker_ == nullptr) {
    owned_tracker_ = std::make_unique<internal::UseTracker>(body_);
    tracker_ = owned_tracker_.get();
  }
  return *tracker_;
}

std::vector<Use> Editor::UsesOf(ValueId value) {
  CFGKIT_CHECK(value.is_inst() || value.is_argument(), "only instructions and arguments have uses");
  return Tracker().UsesOf(value);
}

BlockId Editor::BlockOf(InstId inst) { return Tracker().BlockOf(inst); }

void Editor::ReplaceAllUses(ValueId value, ValueId replacement) {
  CFGKIT_CHECK(ir().TypeOf(value) == ir().TypeOf(replacement), "the replacement has another type");
  for (const Use& use : UsesOf(value)) SetOperand(use.user, use.position, replacement);
}

}  // namespace cfgkit
