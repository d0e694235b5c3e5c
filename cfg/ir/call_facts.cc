#include "cfg/ir/call_facts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace {

// ghccc, HiPE's, tailcc and swifttailcc: programs in them loop by tail calls.
constexpr uint16_t kTailCallingConventions[] = {10, 11, 18, 20};

bool IsGuaranteedTailCall(const Inst& call) {
  return call.tail_kind() == TailKind::kMustTail ||
         (call.tail_kind() == TailKind::kTail &&
          std::ranges::count(kTailCallingConventions, call.calling_convention()) != 0);
}

// Whether a back end would still see a tail call before the instruction.
bool EmitsNoEffect(const IrView& ir, InstId inst) {
  if (ir.body().opcode(inst) != Opcode::kCall) {
    return ir.IsDebug(inst) || EffectsOf(ir.body().inst(inst)) == Effects::kNone;
  }
  const IntrinsicInfo& callee = ir.IntrinsicOf(inst);
  return callee.Has(CallTrait::kLifetimeMarker) ||
         HasOnly(callee.effects, Effects::kStays | Effects::kTraps);
}

}  // namespace

bool ReturnsTwice(const IrView& ir, InstId inst) {
  return IsCall(ir.body().opcode(inst)) &&
         (ir.IntrinsicOf(inst).Has(CallTrait::kReturnsTwice) ||
          ir.FindCallAttribute(inst, AttributeKind::kReturnsTwice) != nullptr);
}

bool ExitMayMove(const IrView& ir, BlockId block) {
  const std::span<const InstId> insts = ir.body().insts(block);
  for (size_t position = insts.size() - 1; position-- > 0;) {
    const InstId inst = insts[position];
    if (ir.body().opcode(inst) == Opcode::kCall &&
        (IsGuaranteedTailCall(ir.body().inst(inst)) ||
         ir.IntrinsicOf(inst).Has(CallTrait::kFixesExit))) {
      return false;
    }
    if (!EmitsNoEffect(ir, inst)) break;
  }
  return true;
}

}  // namespace cfgkit
