#include "passes/simplify/promotable_slots.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/ir/flow_graph.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/simplify/debug_values.h"
#include "passes/utils/cleanup.h"

namespace cfgkit::internal {

// A use that says something about the memory, and means nothing without it.
bool PromotableSlots::IsMarker(const Use& use) const {
  if (body().opcode(use.user) != Opcode::kCall) return false;
  const IntrinsicInfo& callee = editor_->ir().IntrinsicOf(use.user);
  return callee.Has(CallTrait::kLifetimeMarker) || callee.id == Intrinsic::kFakeUse ||
         (callee.id == Intrinsic::kAssume && use.position > 1);
}

bool PromotableSlots::KeepsAddress(InstId inst) const {
  const IrView ir = editor_->ir();
  if (ir.IsPointerCast(inst)) return true;
  return body().opcode(inst) == Opcode::kGetElementPtr &&
         std::ranges::all_of(GepView(body(), inst).indices(),
                             [&](ValueId index) { return ir.AsInteger(index) == 0; });
}

bool PromotableSlots::Allows(uint32_t index, const Use& use) {
  const IrView ir = editor_->ir();
  const TypeId type = candidates_[index].type;
  const Inst& user = body().inst(use.user);
  if (user.opcode == Opcode::kLoad) return user.type == type && !user.has_flag(kVolatile);
  if (user.opcode == Opcode::kStore && use.position == 0) {
    if (user.has_flag(kVolatile) || ir.TypeOf(AccessView(body(), use.user).value()) != type) {
      return false;
    }
    // Only plain data may meet in a phi. Stores in the entry block need none.
    return uses_.block(use.user) == kEntryBlock ||
           PhiRules(editor_->module()).Of(type) == PhiFitness::kPlain;
  }
  if (user.opcode == Opcode::kStore) {
    const uint32_t holder = SlotAt(AccessView(body(), use.user).address());
    if (holder == kNoSlot) {
      waiting_[use.user] = index;
      return false;
    }
    Trace(candidates_[holder]);
    return true;
  }
  if (ir.IsDebug(use.user) || IsMarker(use)) return true;
  return KeepsAddress(use.user) && std::ranges::all_of(uses_.uses(use.user), [&](Use further) {
           return ir.IsDebug(further.user) || IsMarker(further);
         });
}

bool PromotableSlots::Passes(uint32_t index) {
  Candidate& candidate = candidates_[index];
  for (; candidate.next_name < candidate.name_count(); ++candidate.next_name) {
    const InstId name = candidate.name(candidate.next_name);
    for (const std::span<const Use> uses = uses_.uses(name); candidate.next_use < uses.size();
         ++candidate.next_use) {
      if (!Allows(index, uses[candidate.next_use])) return false;
    }
    candidate.next_use = 0;
    const auto copies = copies_.find(name);
    if (copies == copies_.end()) continue;
    if (copies->second.meets_another) return false;
    for (InstId copy : copies->second.names) candidate.other_names.push_back(copy);
  }
  return true;
}

void PromotableSlots::Accept(uint32_t index, std::vector<uint32_t>& pending) {
  const Candidate& candidate = candidates_[index];
  slot_of_.Grow(body().inst_count(), kNoSlot);
  for (size_t name = 0; name < candidate.name_count(); ++name) {
    slot_of_[candidate.name(name)] = index;
    if (waiting_.empty()) continue;
    for (const Use& use : uses_.uses(candidate.name(name))) {
      if (body().opcode(use.user) != Opcode::kStore || use.position != 0) continue;
      const auto waiting = waiting_.find(use.user);
      if (waiting != waiting_.end()) pending.push_back(waiting->second);
    }
  }
}

void PromotableSlots::PrepareToTrace() {
  dominators_.Compute(FlowGraph(body()));
  placer_.Start(*editor_, dominators_);
  places_.Assign(body().inst_count());
  uint32_t place = 0;
  for (BlockId block : body().blocks()) {
    for (InstId inst : body().insts(block)) places_[inst] = place++;
  }
}

// The reachable ones, in the order of the layout.
std::vector<InstId> PromotableSlots::AccessesOf(const Candidate& holder) const {
  std::vector<InstId> accesses;
  for (size_t name = 0; name < holder.name_count(); ++name) {
    for (const Use& use : uses_.uses(holder.name(name))) {
      if (use.position == 0 && AccessView::Fits(body(), use.user) &&
          dominators_.reachable(uses_.block(use.user).index())) {
        accesses.push_back(use.user);
      }
    }
  }
  std::sort(accesses.begin(), accesses.end(),
            [&](InstId left, InstId right) { return places_[left] < places_[right]; });
  return accesses;
}

void PromotableSlots::NoteCopy(ValueId stored, InstId copy) {
  if (stored.is_inst()) copies_[stored.inst()].names.push_back(copy);
}

// Finds out which store each load of a slot sees. The phis that this makes are put in no block.
void PromotableSlots::Trace(Candidate& holder) {
  if (std::exchange(holder.is_traced, true)) return;
  if (places_.size() == 0) PrepareToTrace();
  std::vector<PhiPlacer::Write> writes;
  std::vector<PhiPlacer::Read> reads;
  for (InstId access : AccessesOf(holder)) {
    const BlockId block = uses_.block(access);
    const bool follows_store = !writes.empty() && writes.back().block == block;
    if (body().opcode(access) == Opcode::kStore) {
      if (follows_store) writes.pop_back();
      writes.push_back({block, AccessView(body(), access).value()});
    } else if (follows_store) {
      NoteCopy(writes.back().value, access);
    } else {
      reads.push_back({.block = block, .edge = {}, .stand_in = access});
    }
  }
  IdMap<InstId, ValueId> no_replacements;
  for (const PhiPlacer::Phi& phi : placer_.Place(holder.type, {}, writes, reads)) {
    if (const ValueId only = OnlyInput(editor_->ir(), phi.inst, no_replacements)) {
      NoteCopy(only, phi.inst);
      continue;
    }
    for (ValueId input : body().operands(phi.inst)) {
      if (input.is_inst()) copies_[input.inst()].meets_another = true;
    }
  }
  for (const PhiPlacer::Read& read : reads) NoteCopy(read.result, read.stand_in);
}

void PromotableSlots::AddSlot(const Candidate& candidate) {
  const IrView ir = editor_->ir();
  Slot& slot = slots_.emplace_back(Slot{candidate.alloca});
  // The first element of an array is not the variable's value.
  const bool is_single = ir.AsInteger(AllocaView(body(), candidate.alloca).count()) == 1;
  for (size_t index = 0; index < candidate.name_count(); ++index) {
    const InstId name = candidate.name(index);
    slot_of_[name] = slots_.size() - 1;
    for (const Use& use : uses_.uses(name)) {
      if (AccessView::Fits(body(), use.user)) continue;
      if (!ir.IsDebug(use.user)) {
        markers_.push_back(use.user);
        for (const Use& further : uses_.uses(use.user)) {
          if (!ir.IsDebug(further.user)) markers_.push_back(further.user);
        }
      } else if (DeclaredAddress(ir, use.user) == name) {
        if (is_single) slot.declares.push_back(use.user);
        declares_.push_back(use.user);
      }
    }
  }
}

void PromotableSlots::Find(Editor& editor) {
  editor_ = &editor;
  candidates_.clear();
  slots_.clear();
  markers_.clear();
  declares_.clear();
  for (InstId inst : body().insts(kEntryBlock)) {
    if (body().opcode(inst) != Opcode::kAlloca) continue;
    candidates_.push_back({inst, AllocaView(body(), inst).allocated_type()});
  }
  if (candidates_.empty()) return;
  uses_.Compute(body());
  slot_of_.Assign(body().inst_count(), kNoSlot);
  waiting_.clear();
  copies_.clear();
  places_.Assign(0);
  std::vector<uint32_t> pending;
  for (uint32_t first = 0; first < candidates_.size(); ++first) {
    for (pending.push_back(first); !pending.empty();) {
      const uint32_t index = pending.back();
      pending.pop_back();
      if (Passes(index)) Accept(index, pending);
    }
  }
  for (const Candidate& candidate : candidates_) {
    if (candidate.next_name == candidate.name_count()) AddSlot(candidate);
  }
}

}  // namespace cfgkit::internal
