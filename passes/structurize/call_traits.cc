#include "passes/structurize/call_traits.h"

#include "cfg/analysis/convergence.h"
#include "cfg/ir/call_facts.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::rewriting {

CallTraits CallTraitsCache::Find(const IrView& ir, InstId call, Entry& entry) {
  const CallTraits traits = {
      .convergent = IsConvergent(ir, call),
      .returns_twice = ReturnsTwice(ir, call),
      .controls_convergence = ir.IntrinsicOf(call).Has(CallTrait::kConvergenceControl),
      .names_slot = ir.IntrinsicOf(call).Has(CallTrait::kNamesSlot),
      .marks_lifetime = ir.IntrinsicOf(call).Has(CallTrait::kLifetimeMarker),
      .suspends = ir.IntrinsicOf(call).Has(CallTrait::kSuspends)};
  // What a DXIL operation does depends on its arguments.
  if (ir.IntrinsicOf(call).id != Intrinsic::kDxilOperation) {
    const CallView view(ir.body(), call);
    entry = {.callee = view.callee().global(), .attributes = view.attributes(), .traits = traits};
  }
  return traits;
}

}  // namespace cfgkit::rewriting
