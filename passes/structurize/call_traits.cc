#include "passes/structurize/call_traits.h"

#include <algorithm>
#include <bit>
#include <cstddef>

#include "cfg/analysis/convergence.h"
#include "cfg/ir/call_facts.h"
#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::rewriting {
namespace {

// Enough for PostgreSQL's 13,925 functions. A miss costs about 500 instructions.
constexpr size_t kMostEntries = 16384;

}  // namespace

CallTraitsCache::CallTraitsCache(size_t size)
    : mask_(std::bit_ceil(std::min(size, kMostEntries)) - 1), entries_(mask_ + 1) {}

// Only the attributes of the call as a whole matter, and calls mostly differ in their arguments'.
CallTraits CallTraitsCache::Find(const IrView& ir, InstId call, Entry& entry) {
  const CallView view(ir.body(), call);
  const GlobalId callee = view.callee().global();
  const auto own_set = [&](AttributeListId list) {
    return ir.module().attributes().SetOf(list, AttributeSlot::kFunction);
  };
  if (callee && entry.callee == callee && own_set(entry.attributes) == own_set(view.attributes())) {
    entry.attributes = view.attributes();
    return entry.traits;
  }
  const IntrinsicInfo& row = ir.IntrinsicOf(call);
  const CallTraits traits = {.convergent = IsConvergent(ir, call),
                             .returns_twice = ReturnsTwice(ir, call),
                             .controls_convergence = row.Has(CallTrait::kConvergenceControl),
                             .names_slot = row.Has(CallTrait::kNamesSlot),
                             .marks_lifetime = row.Has(CallTrait::kLifetimeMarker),
                             .suspends = row.Has(CallTrait::kSuspends)};
  // What a DXIL operation does depends on its arguments.
  if (callee && row.id != Intrinsic::kDxilOperation) {
    entry = {.callee = callee, .attributes = view.attributes(), .traits = traits};
  }
  return traits;
}

}  // namespace cfgkit::rewriting
