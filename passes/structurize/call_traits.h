// What the structurizer must know of each call, remembered from one call of a function to the next.

#ifndef PASSES_STRUCTURIZE_CALL_TRAITS_H_
#define PASSES_STRUCTURIZE_CALL_TRAITS_H_

#include <cstddef>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::rewriting {

struct CallTraits {
  bool convergent = false;
  bool returns_twice = false;  // As `setjmp` does.
  bool controls_convergence = false;
  bool names_slot = false;
  bool marks_lifetime = false;
  bool suspends = false;  // A coroutine.
};

// Serves one module, whose globals and attributes must not change meanwhile.
class CallTraitsCache {
 public:
  // For about so many callees.
  explicit CallTraitsCache(size_t size);

  CallTraits Of(const IrView& ir, InstId call) {
    const CallView view(ir.body(), call);
    const GlobalId callee = view.callee().global();
    Entry& entry = entries_[callee.index() & mask_];
    if (callee && entry.callee == callee && entry.attributes == view.attributes()) {
      return entry.traits;
    }
    return Find(ir, call, entry);
  }

 private:
  struct Entry {
    GlobalId callee;
    AttributeListId attributes;
    CallTraits traits;
  };

  static CallTraits Find(const IrView& ir, InstId call, Entry& entry);

  const size_t mask_;
  std::vector<Entry> entries_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_CALL_TRAITS_H_
