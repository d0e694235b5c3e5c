// What a body holds that makes rewriting hard or impossible.

#ifndef PASSES_STRUCTURIZE_HAZARDS_H_
#define PASSES_STRUCTURIZE_HAZARDS_H_

#include <cstdint>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "passes/structurize/call_traits.h"

namespace cfgkit::rewriting {

struct Hazards {
  bool fixed_edges = false;  // It has a callbr, a funclet or a suspension.
  bool switches = false;
  bool rigid_edges = false;  // It has an invoke or an indirectbr.
  bool indirect_branches = false;
  bool pinned_values = false;  // Some cannot pass through a phi.
  bool hides_slots = false;    // A call names a stack slot other than by its alloca.
  bool convergence_tokens = false;
  bool tiles = false;
  bool returns_twice = false;  // It calls the likes of `setjmp`.
};

// Serves one module.
class HazardFinder {
 public:
  Hazards Run(const IrView& ir, CallTraitsCache& calls);

 private:
  void VisitType(const IrView& ir, TypeId type, Hazards& hazards);

  IdMap<TypeId, uint8_t> is_harmless_;  // As far as is known.
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_HAZARDS_H_
