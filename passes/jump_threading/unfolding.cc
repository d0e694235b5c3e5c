#include "passes/jump_threading/unfolding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "cfg/ir/edit/branch_weights.h"

namespace cfgkit::jump_threading {
namespace {

// How many instructions a branch moves down, and how many before it may share it. From 8 to 128,
// PostgreSQL has as many selects unfolded.
constexpr size_t kWindow = 32;
// Each takes a pass over the block. With 4, PostgreSQL has as many selects unfolded.
constexpr int kMostInBlock = 64;

class Unfolder {
 public:
  Unfolder(Editor& editor, std::span<const InstId> choices)
      : editor_(editor), body_(editor.body()), states_(body_.inst_count()) {
    for (InstId choice : choices) states_[choice].is_wanted = true;
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        if (editor.ir().IsDebug(inst)) continue;
        for (ValueId operand : body_.operands(inst)) {
          if (operand.is_inst()) ++states_[operand.inst()].uses;
        }
      }
    }
  }

  std::vector<Unfolding> Run() {
    pending_.assign(body_.blocks().begin(), body_.blocks().end());
    while (!pending_.empty()) {
      const BlockId block = pending_.back();
      pending_.pop_back();
      int count = 0;
      for (size_t position = body_.insts(block).size(); position-- > 0 && count < kMostInBlock;) {
        if (!IsWanted(body_.insts(block)[position])) continue;
        UnfoldAt(block, position);
        ++count;
        position = body_.insts(block).size();
      }
    }
    return std::move(unfoldings_);
  }

 private:
  struct State {
    uint32_t uses = 0;
    bool is_wanted = false;
  };

  bool IsWanted(ValueId value) const {
    return value.is_inst() && value.index() < states_.size() && states_[value.inst()].is_wanted;
  }

  bool Uses(InstId user, ValueId value) const {
    return std::ranges::find(body_.operands(user), value) != body_.operands(user).end();
  }

  // The position of the choice's first user, or else of the terminator.
  size_t FindSplit(std::span<const InstId> insts, size_t position) const {
    // Some calls must stay next to the exit that follows them.
    if (InfoOf(body_.opcode(insts.back())).edges.most == 0) return position + 1;
    size_t split = position + 1;
    for (size_t passed = 0; passed < kWindow && split + 1 < insts.size(); ++split) {
      if (editor_.ir().IsDebug(insts[split])) continue;
      if (Uses(insts[split], insts[position])) break;
      ++passed;
    }
    return split;
  }

  // The selects on `condition` that nothing in `head` uses.
  std::vector<InstId> FindGroup(std::span<const InstId> head, InstId choice) const {
    std::vector<InstId> group = {choice};
    std::vector<InstId> later;
    for (auto inst = head.rbegin(); inst != head.rend() && later.size() < 2 * kWindow; ++inst) {
      if (editor_.ir().IsDebug(*inst)) continue;
      if (*inst != choice && body_.opcode(*inst) == Opcode::kSelect &&
          body_.operand(*inst, 0) == body_.operand(choice, 0) &&
          std::ranges::none_of(later, [&](InstId user) { return Uses(user, *inst); })) {
        group.push_back(*inst);
      }
      later.push_back(*inst);
    }
    return group;
  }

  std::array<ValueId, 2> ArmsOf(InstId choice) {
    const Inst inst = body_.inst(choice);
    if (inst.opcode == Opcode::kSelect) return {body_.operand(choice, 1), body_.operand(choice, 2)};
    return {editor_.Integer(inst.type, inst.opcode == Opcode::kZExt ? 1 : UINT64_MAX),
            editor_.Null(inst.type)};
  }

  // Takes from `block` the instructions that `should_take` picks.
  template <typename Pick>
  std::vector<InstId> Take(BlockId block, Pick should_take) {
    std::vector<InstId> kept;
    std::vector<InstId> taken;
    for (InstId inst : body_.insts(block)) (should_take(inst) ? taken : kept).push_back(inst);
    body_.SetInsts(block, kept);
    return taken;
  }

  BlockId MakeArm(BlockId head, BlockId tail, ValueId value) {
    const BlockId arm = editor_.AddBlockAfter(head);
    body_.SetCopiedFrom(arm, head);
    if (IsWanted(value) && states_[value.inst()].uses == 1) {
      editor_.Prepend(arm, Take(head, [&](InstId inst) { return value == inst; }));
      pending_.push_back(arm);
    }
    editor_.InsertAtEnd(arm);
    editor_.Jump(tail);
    return arm;
  }

  void UnfoldAt(BlockId head, size_t position) {
    const InstId choice = body_.insts(head)[position];
    const ValueId condition = body_.operand(choice, 0);
    const std::vector<uint64_t> weights = BranchWeights(editor_.ir(), choice, 2);
    const size_t split = FindSplit(body_.insts(head), position);
    const std::vector<InstId> group = FindGroup(body_.insts(head).first(split), choice);
    const BlockId tail = editor_.SplitBlock(head, split);
    body_.SetCopiedFrom(tail, head);
    editor_.EraseTerminator(head);

    // The debug instructions after a member go too, so that they stay in order.
    bool is_past_member = false;
    std::vector<InstId> moved = Take(head, [&](InstId inst) {
      const bool is_member = std::ranges::find(group, inst) != group.end();
      is_past_member |= is_member;
      return is_member || (is_past_member && editor_.ir().IsDebug(inst));
    });
    std::ranges::stable_partition(moved, [&](InstId inst) { return !editor_.ir().IsDebug(inst); });
    editor_.SetLocation(body_.location_of(choice));
    const std::array<ValueId, 2> values = ArmsOf(choice);
    const BlockId if_true = MakeArm(head, tail, values[0]);
    const BlockId if_false = MakeArm(head, tail, values[1]);
    editor_.InsertAtEnd(head);
    const InstId branch = editor_.Branch(editor_.Freeze(condition), if_true, if_false);
    SetBranchWeights(body_, branch, weights);

    for (InstId member : group) {
      body_.ReplaceInst(member, {.opcode = Opcode::kPhi, .type = body_.inst(member).type},
                        member == choice ? values : ArmsOf(member));
      body_.SetAttachment(member, kProfAttachment, {});
      if (std::exchange(states_[member].is_wanted, false)) unfoldings_.push_back({member, branch});
    }
    editor_.Prepend(tail, moved);
  }

  Editor& editor_;
  Body& body_;
  IdMap<InstId, State> states_;
  std::vector<BlockId> pending_;
  std::vector<Unfolding> unfoldings_;
};

}  // namespace

std::vector<Unfolding> Unfold(Editor& editor, std::span<const InstId> choices) {
  std::vector<Unfolding> unfoldings = Unfolder(editor, choices).Run();
  editor.Finish();
  return unfoldings;
}

}  // namespace cfgkit::jump_threading
