// Lanes run a convergent call together once in each iteration of the loops round it. Removing an
// edge, even one that is never taken, may take the call out of a loop, so that more lanes meet.

#ifndef PASSES_UTILS_CONVERGENT_LOOPS_H_
#define PASSES_UTILS_CONVERGENT_LOOPS_H_

#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

class ConvergentLoops {
 public:
  // `graph` is the body's flow graph, or was before some edges that this allowed were removed.
  ConvergentLoops(const IrView& ir, const Graph& graph);

  // Whether the other edges of its block may be removed. In a nest that holds a convergent call,
  // each must leave the nest, or else stay in the block's own loop as the kept one does.
  bool MayKeepOnly(EdgeId kept) const;

  const CycleNest& cycles() const { return cycles_; }

 private:
  const Body& body_;
  CycleNest cycles_;
  // For each node, its outermost cycle if that holds a convergent call, and else kNoCycle.
  std::vector<Cycle> nests_;
};

}  // namespace cfgkit::internal

#endif  // PASSES_UTILS_CONVERGENT_LOOPS_H_
