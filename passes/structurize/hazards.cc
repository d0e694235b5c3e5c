#include "passes/structurize/hazards.h"

#include <string_view>

#include "cfg/ir/body.h"

namespace cfgkit::structurize {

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

Hazards FindHazards(const IrView& ir) {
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
    const std::string_view callee = ir.CalleeName(inst);
    // A guard there would read a frame that may have been resumed and freed.
    if (callee.starts_with("llvm.coro.suspend")) {
      hazards.obstacle = "the edge on which a coroutine suspends cannot be split";
    }
    hazards.returns_twice |= callee == "llvm.eh.sjlj.setjmp" ||
                             ir.FindCallAttribute(inst, AttributeKind::kReturnsTwice) != nullptr;
  }
  return hazards;
}

}  // namespace cfgkit::structurize
