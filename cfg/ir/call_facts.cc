#include "cfg/ir/call_facts.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit {
namespace {

// ghccc, HiPE's, tailcc and swifttailcc: programs in them loop by tail calls.
constexpr uint16_t kTailCallingConventions[] = {10, 11, 18, 20};

// A back end's `-tailcallopt` makes this one of them.
constexpr uint16_t kFastConvention = 8;

// LLVM's optimiser gives `fastcc` to the local functions of any language, where it promises
// nothing. It then also marks their addresses as not significant.
bool WasMadeFast(const IrView& ir, InstId call) {
  const GlobalId callee = CallView(ir.body(), call).callee().global();
  return callee && ir.module().global(callee).unnamed_addr != UnnamedAddr::kNone;
}

bool IsGuaranteedTailCall(const IrView& ir, InstId inst) {
  const Inst& call = ir.body().inst(inst);
  if (call.tail_kind() != TailKind::kTail) return call.tail_kind() == TailKind::kMustTail;
  if (call.calling_convention() == kFastConvention) {
    return ir.function().calling_convention == kFastConvention && !WasMadeFast(ir, inst);
  }
  return std::ranges::count(kTailCallingConventions, call.calling_convention()) != 0;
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
        (IsGuaranteedTailCall(ir, inst) || ir.IntrinsicOf(inst).Has(CallTrait::kFixesExit))) {
      return false;
    }
    if (!EmitsNoEffect(ir, inst)) break;
  }
  return true;
}

}  // namespace cfgkit
