#include "cfg/ir/edit/use_tracker.h"

#include <algorithm>

namespace cfgkit::internal {

void UseTracker::NoteUse(Use use) {
  const ValueId value = body_.operand(use.user, use.position);
  if (value.is_inst() || value.is_argument()) added_[value].push_back(use);
}

void UseTracker::NoteOperands(InstId inst) {
  for (uint32_t position = 0; position < body_.operands(inst).size(); ++position) {
    NoteUse({inst, position});
  }
}

std::vector<Use> UseTracker::UsesOf(ValueId value) const {
  const std::span<const Use> old = snapshot_.uses(value);
  std::vector<Use> uses(old.begin(), old.end());
  if (const auto added = added_.find(value); added != added_.end()) {
    uses.insert(uses.end(), added->second.begin(), added->second.end());
  }
  std::erase_if(uses, [&](Use use) {
    const std::span<const ValueId> operands = body_.operands(use.user);
    return use.position >= operands.size() || operands[use.position] != value;
  });
  std::ranges::sort(uses);
  uses.erase(std::unique(uses.begin(), uses.end()), uses.end());
  return uses;
}

BlockId UseTracker::BlockOf(InstId inst) const {
  if (body_.opcode(inst) == Opcode::kRemoved) return {};
  const auto moved = moved_.find(inst);
  return moved != moved_.end() ? moved->second : snapshot_.block(inst);
}

}  // namespace cfgkit::internal
