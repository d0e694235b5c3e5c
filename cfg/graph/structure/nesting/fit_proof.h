// Shows, without writing it, that the tree of a placed graph needs no selector.

#ifndef CFG_GRAPH_STRUCTURE_NESTING_FIT_PROOF_H_
#define CFG_GRAPH_STRUCTURE_NESTING_FIT_PROOF_H_

#include <cstdint>

#include "cfg/graph/stack.h"
#include "cfg/graph/structure/nesting/placement.h"
#include "cfg/graph/structure/nesting/reducible_view.h"
#include "cfg/graph/structure/target.h"

namespace cfgkit::nesting {

// Works outwards, and keeps for each item the places to which open jumps leave it and its
// followers. `continue` and `return` get there at once, and are not open. Without a selector there
// is room for two places: where the code falls, and where `break` leads.
//
//   { if (a) { if (b) break } X } Y     Before X, jumps are open to X and to Y. Those to Y skip X,
//                                       so their scope would catch any from X that went beyond Y.
class FitProof {
 public:
  // True only if TreeBuilder would write no test. It is false of some such graphs too: those with
  // widened loops, and all for Jumps::kAny. The placement is that of `target` alone, without
  // flattening or TreeOptions::exits_last. Takes linear time, about 110 instructions an
  // item where writing the tree takes 900, and reuses its memory.
  bool Holds(const ReducibleView& graph, const Placement& placement, const Capabilities& target);

 private:
  // Of two places that one jump could reach, the lesser comes first in the code.
  using Place = uint64_t;
  static constexpr Place kNowhere = UINT64_MAX;
  static constexpr Place kEndOfFunction = kNowhere - 1;

  struct Ways {
    // These return false if that makes three.
    bool Add(Place place);
    bool Add(const Ways& ways) { return Add(ways.near) && Add(ways.far); }

    Place near = kNowhere;
    Place far = kNowhere;
    // The code ends in a two-way branch whose arms only jump, as a tail exit must.
    bool ends_in_fork = false;
  };

  // The end of a loop's body, or of its continuing part.
  Place EndOf(Item loop) const { return Place{~graph_->rank(loop)} << 32; }
  Place StartOf(Item item) const;
  Place ContinuedFrom(Item item) const;
  bool MaySkip(Item item, Place destination) const;

  // Each returns false where a selector may be needed.
  bool LeaveBlock(Node block, Ways& ways) const;
  bool LeaveLoop(Item loop, Ways& ways) const;
  bool PassFollowers(Item item, Ways& ways) const;

  const ReducibleView* graph_ = nullptr;
  const Placement* placement_ = nullptr;
  Capabilities target_;
  internal::Stack<Ways> ways_;
};

}  // namespace cfgkit::nesting

#endif  // CFG_GRAPH_STRUCTURE_NESTING_FIT_PROOF_H_
