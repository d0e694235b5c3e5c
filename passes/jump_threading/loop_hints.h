// `!llvm.loop` speaks of whatever loop its branch closes. Once a loop's header has been copied, a
// latch may close an outer loop instead, of which the hint may be false.

#ifndef PASSES_JUMP_THREADING_LOOP_HINTS_H_
#define PASSES_JUMP_THREADING_LOOP_HINTS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"

namespace cfgkit::jump_threading {

class LoopHints {
 public:
  // Notes which loop each hint speaks of. `cycles` are the body's, and outlive this.
  LoopHints(const Body& body, const CycleNest& cycles);

  // After blocks have been copied: keeps a hint only on a branch that closes loops, all of which
  // are made of the blocks of its own.
  void DropMisplaced(Body& body) const;

 private:
  BlockId OriginOf(const Body& body, BlockId block) const;

  const CycleNest& cycles_;
  // By block. None unless every latch of the loop agrees, as LLVM demands.
  std::vector<Cycle> loop_of_latch_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_LOOP_HINTS_H_
