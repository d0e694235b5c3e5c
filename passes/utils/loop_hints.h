// `!llvm.loop` speaks of whatever loop its branch closes. Once edges have changed or blocks have
// been copied, that may be another cycle, of which `mustprogress` or `parallel_accesses` is false.

#ifndef PASSES_UTILS_LOOP_HINTS_H_
#define PASSES_UTILS_LOOP_HINTS_H_

#include <string_view>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

bool HasLoopHints(const Body& body);

// Whether an `!llvm.loop`, which may be none, has a property such as "llvm.loop.mustprogress".
bool HasLoopProperty(const IrView& ir, MetadataId hint, std::string_view name);

class LoopHints {
 public:
  // Notes which loop each hint speaks of. Costs next to nothing if there is none.
  explicit LoopHints(const Body& body);

  // After the changes: keeps a hint only on a branch that closes loops, each of which has a copy of
  // the hinted loop's header for its own, and is made of that loop's blocks and new ones.
  void DropMisplaced(Body& body) const;

 private:
  BlockId OriginOf(const Body& body, BlockId block) const;

  CycleNest cycles_;
  // For each cycle. None unless it is reducible and all its latches agree, as LLVM demands.
  std::vector<MetadataId> hints_;
};

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_LOOP_HINTS_H_
