#include "passes/structurize/hazards.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "cfg/ir/body.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/phi_rules.h"

namespace cfgkit::rewriting {
namespace {

void VisitCall(const Body& body, InstId inst, CallTraits call, Hazards& hazards) {
  hazards.fixed_edges |= call.suspends;
  hazards.returns_twice |= call.returns_twice;
  hazards.convergence_tokens |= call.controls_convergence;
  if (!call.names_slot) return;
  hazards.pinned_values |= !call.marks_lifetime;
  hazards.hides_slots |=
      !call.marks_lifetime ||
      std::ranges::any_of(CallView(body, inst).arguments(), [&](ValueId argument) {
        return argument.is_inst() && body.opcode(argument.inst()) != Opcode::kAlloca;
      });
}

}  // namespace

Hazards HazardFinder::Run(const IrView& ir, CallTraitsCache& calls) {
  const Body& body = ir.body();
  const PhiRules rules(ir.module());
  Hazards hazards;
  std::array<bool, UINT8_MAX + 1> is_seen = {};
  const auto seen = [&](Opcode opcode) -> bool& { return is_seen[static_cast<uint8_t>(opcode)]; };
  static_assert(sizeof(Opcode) == 1);
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    const Opcode opcode = body.opcode(inst);
    const TypeId type = body.inst(inst).type;
    seen(opcode) = true;
    if (type.index() >= is_harmless_.size() || !is_harmless_[type]) VisitType(ir, type, hazards);
    if (IsCall(opcode)) {
      VisitCall(body, inst, calls.Of(ir, inst), hazards);
    } else if (opcode == Opcode::kAlloca) {
      hazards.pinned_values |= rules.Of(ir, inst) == PhiFitness::kNever;
    }
  }
  hazards.indirect_branches = seen(Opcode::kIndirectBr);
  hazards.rigid_edges = seen(Opcode::kIndirectBr) || seen(Opcode::kInvoke);
  hazards.switches = seen(Opcode::kSwitch);
  hazards.fixed_edges |=
      seen(Opcode::kCallBr) || seen(Opcode::kCatchSwitch) || seen(Opcode::kCleanupPad);
  return hazards;
}

void HazardFinder::VisitType(const IrView& ir, TypeId type, Hazards& hazards) {
  const bool is_pinned = PhiRules(ir.module()).Of(type) >= PhiFitness::kNotOnTarget;
  const bool is_tile = type == PrimitiveType(TypeKind::kX86Amx);
  hazards.pinned_values |= is_pinned;
  hazards.tiles |= is_tile;
  is_harmless_.Grow(type.index() + 1);
  is_harmless_[type] = !is_pinned && !is_tile;
}

}  // namespace cfgkit::rewriting
