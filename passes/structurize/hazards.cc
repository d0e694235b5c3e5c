#include "passes/structurize/hazards.h"

#include <algorithm>

#include "cfg/ir/body.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/phi_rules.h"

namespace cfgkit::rewriting {

Hazards FindHazards(const IrView& ir, CallTraitsCache& calls) {
  const Body& body = ir.body();
  const PhiRules rules(ir.module());
  Hazards hazards;
  TypeId last_type;
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    const Opcode opcode = body.opcode(inst);
    const TypeId type = body.inst(inst).type;
    if (type != last_type && type != kVoidType) {
      last_type = type;
      hazards.pinned_values |= rules.Of(type) >= PhiFitness::kNotOnTarget;
      hazards.tiles |= type == PrimitiveType(TypeKind::kX86Amx);
    }
    if (opcode == Opcode::kAlloca)
      hazards.pinned_values |= rules.Of(ir, inst) == PhiFitness::kNever;
    hazards.indirect_branches |= opcode == Opcode::kIndirectBr;
    hazards.rigid_edges |= opcode == Opcode::kIndirectBr || opcode == Opcode::kInvoke;
    hazards.switches |= opcode == Opcode::kSwitch;
    hazards.fixed_edges |= opcode == Opcode::kCallBr || opcode == Opcode::kCatchSwitch ||
                           opcode == Opcode::kCleanupPad;
    if (!IsCall(opcode)) continue;
    const CallTraits call = calls.Of(ir, inst);
    hazards.fixed_edges |= call.suspends;
    hazards.returns_twice |= call.returns_twice;
    hazards.convergence_tokens |= call.controls_convergence;
    if (!call.names_slot) continue;
    hazards.pinned_values |= !call.marks_lifetime;
    hazards.hides_slots |=
        !call.marks_lifetime ||
        std::ranges::any_of(CallView(body, inst).arguments(), [&](ValueId argument) {
          return argument.is_inst() && body.opcode(argument.inst()) != Opcode::kAlloca;
        });
  }
  return hazards;
}

}  // namespace cfgkit::rewriting
