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
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    const Opcode opcode = body.opcode(inst);
    const PhiFitness fitness =
        opcode == Opcode::kAlloca ? rules.Of(ir, inst) : rules.Of(body.inst(inst).type);
    hazards.pinned_values |= fitness >= PhiFitness::kNotOnTarget;
    hazards.tiles |= body.inst(inst).type == PrimitiveType(TypeKind::kX86Amx);
    hazards.indirect_branches |= opcode == Opcode::kIndirectBr;
    hazards.rigid_edges |= opcode == Opcode::kIndirectBr || opcode == Opcode::kInvoke;
    if (opcode == Opcode::kCallBr) hazards.obstacle = "the edges of a callbr cannot be split";
    if (opcode == Opcode::kCatchSwitch || opcode == Opcode::kCleanupPad) {
      hazards.obstacle = "the edges of funclets cannot be split";
    }
    if (!IsCall(opcode)) continue;
    const CallTraits call = calls.Of(ir, inst);
    // A guard there would read a frame that may have been resumed and freed.
    if (call.suspends) hazards.obstacle = "the edge on which a coroutine suspends cannot be split";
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
