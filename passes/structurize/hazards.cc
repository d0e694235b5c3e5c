#include "passes/structurize/hazards.h"

#include "cfg/ir/body.h"

namespace cfgkit::rewriting {

const char* WhyNotInPhi(const IrView& ir, InstId value) {
  const Inst& inst = ir.body().inst(value);
  const Type& type = ir.types()[inst.type];
  if (inst.type == kTokenType) return "a token would have to pass through a phi";
  if (inst.opcode == Opcode::kAlloca && inst.has_flag(kSwiftError)) {
    return "a swifterror slot would have to pass through a phi";
  }
  if (type.kind == TypeKind::kTargetExtension && type.name.starts_with("dx.")) {
    return "a resource handle, which is like a token, would have to pass through a phi";
  }
  return nullptr;
}

Hazards FindHazards(const IrView& ir, CallTraitsCache& calls) {
  const Body& body = ir.body();
  Hazards hazards;
  for (InstId inst : IdRange<InstId>(body.inst_count())) {
    hazards.pinned_values |= WhyNotInPhi(ir, inst) != nullptr;
    const Opcode opcode = body.opcode(inst);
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
  }
  return hazards;
}

}  // namespace cfgkit::rewriting
