// Fits atomic instructions to the target.

#ifndef PASSES_CONVERT_ATOMICS_H_
#define PASSES_CONVERT_ATOMICS_H_

#include "passes/convert/emitter.h"

namespace cfgkit::convert {

// Settles the alignment and orderings of a load, store, cmpxchg or atomicrmw.
void FitAtomic(Conversion& conversion, Body& body, InstId id);

// Whether the target has such an access only of integers; or for a cmpxchg, only with a flag.
bool NeedsOtherType(const Conversion& conversion, const IrView& ir, InstId id);
// It is in no block, and is placed or replaced.
void ChangeAtomicType(Emitter& out, InstId id);

// Whether it is an atomicrmw whose operation the target lacks.
bool NeedsExchangeLoop(const Conversion& conversion, const IrView& ir, InstId id);
// Replaces the one at `position`. The instructions before it stay where they are.
//
//   %old = atomicrmw OP ptr %p, %v    =>          %first = load atomic %p
//                                           retry: %seen = phi [%first], [%old]
//                                                  %old, %done = cmpxchg %p, %seen, OP(%seen, %v)
//                                                  br %done, rest, retry
void ExpandToExchangeLoop(Emitter& out, BlockId block, uint32_t position);

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_ATOMICS_H_
