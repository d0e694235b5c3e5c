// The steps that remove instructions. Those on blocks and edges are in cleanup_blocks.cc.

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "passes/utils/cleanup.h"

namespace cfgkit::internal {
namespace {

// When a phi goes, those that use it are looked at again, and become users of its replacement.
class TrivialPhiFinder {
 public:
  TrivialPhiFinder(const IrView& ir, std::span<const PlacedPhi> phis)
      : ir_(ir), replacements_(ir.body().inst_count() + 1), entries_(ir.body().inst_count()) {
    queue_.reserve(2 * phis.size());
    users_.reserve(2 * phis.size());
    for (const PlacedPhi& each : phis) Enqueue(each.phi);
    for (const PlacedPhi& each : phis) {
      for (ValueId input : ir.body().operands(each.phi)) NoteUser(input, each.phi);
    }
    size_t next = 0;
    while (next < queue_.size()) Visit(queue_[next++]);  // It may add to the queue.
  }

  IdMap<InstId, ValueId>& replacements() { return replacements_; }

 private:
  static constexpr uint32_t kEnd = UINT32_MAX;

  struct Entry {
    uint32_t first_user = kEnd;
    bool queued = false;
  };
  struct User {
    InstId phi;
    uint32_t next;
  };

  void Enqueue(InstId phi) {
    if (!replacements_[phi] && !std::exchange(entries_[phi].queued, true)) queue_.push_back(phi);
  }

  void NoteUser(ValueId value, InstId phi) {
    if (!value.is_inst() || ir_.body().opcode(value.inst()) != Opcode::kPhi) return;
    users_.push_back({phi, std::exchange(entries_[value.inst()].first_user, users_.size())});
  }

  void Visit(InstId phi) {
    entries_[phi].queued = false;
    const ValueId only = OnlyInput(ir_, phi, replacements_);
    if (!only) return;
    replacements_[phi] = only;
    for (uint32_t user = entries_[phi].first_user; user != kEnd; user = users_[user].next) {
      const InstId other = users_[user].phi;
      if (replacements_[other]) continue;
      Enqueue(other);
      NoteUser(only, other);
    }
  }

  IrView ir_;
  IdMap<InstId, ValueId> replacements_;
  IdMap<InstId, Entry> entries_;
  std::vector<User> users_;
  std::vector<InstId> queue_;
};

bool HasNoEffect(const Body& body, InstId inst) {
  return HasOnly(EffectsOf(body.inst(inst)), Effects::kReads | Effects::kTraps);
}

}  // namespace

ValueId OnlyInput(const IrView& ir, InstId phi, IdMap<InstId, ValueId>& replacements) {
  ValueId only;
  for (ValueId input : ir.body().operands(phi)) {
    input = FollowReplacements(replacements, input);
    if (input == phi || input == only) continue;
    if (only && !(input.is_constant() && only.is_constant() && ir.SameValue(input, only)))
      return {};
    only = input;
  }
  return only;
}

IdMap<InstId, ValueId> FindTrivialPhis(const IrView& ir, std::span<const PlacedPhi> phis) {
  IdMap<InstId, ValueId> none;
  const auto is_trivial = [&](const PlacedPhi& each) {
    return static_cast<bool>(OnlyInput(ir, each.phi, none));
  };
  if (std::ranges::none_of(phis, is_trivial)) return none;
  return std::move(TrivialPhiFinder(ir, phis).replacements());
}

void EraseReplacedPhis(Editor& editor, std::span<const PlacedPhi> phis,
                       const IdMap<InstId, ValueId>& replacements) {
  for (const PlacedPhi& each : phis) {
    if (!replacements[each.phi] || editor.body().opcode(each.phi) != Opcode::kPhi) continue;
    editor.EraseReplaced(each.block, replacements);
  }
}

bool RemoveTrivialPhis(Editor& editor, std::span<const PlacedPhi> phis) {
  IdMap<InstId, ValueId> replacements = FindTrivialPhis(editor.ir(), phis);
  if (replacements.size() == 0) return false;
  editor.ReplaceAllUses(replacements);
  EraseReplacedPhis(editor, phis, replacements);
  return true;
}

bool RemoveTrivialPhis(Editor& editor) {
  std::vector<PlacedPhi> phis;
  for (BlockId block : editor.body().blocks()) {
    for (InstId phi : editor.body().phis(block)) phis.push_back({phi, block});
  }
  return RemoveTrivialPhis(editor, phis);
}

bool RemoveDeadValues(Editor& editor) {
  const Body& body = editor.body();
  IdMap<InstId, uint8_t> needed(body.inst_count());
  std::vector<InstId> pending;
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (HasNoEffect(body, inst)) continue;
      needed[inst] = true;
      const bool has_metadata = std::ranges::any_of(body.operands(inst), &ValueId::is_metadata);
      if (!has_metadata || !editor.ir().IsDebug(inst)) pending.push_back(inst);
    }
  }
  while (!pending.empty()) {
    const InstId inst = pending.back();
    pending.pop_back();
    for (ValueId operand : body.operands(inst)) {
      if (operand.is_inst() && !std::exchange(needed[operand.inst()], true)) {
        pending.push_back(operand.inst());
      }
    }
  }
  bool changed = false;
  for (BlockId block : body.blocks()) {
    editor.EraseIf(block, [&](InstId inst) {
      changed |= !needed[inst];
      return !needed[inst];
    });
  }
  return changed;
}

}  // namespace cfgkit::internal
