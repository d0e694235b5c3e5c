// Gives the guards their conditions.

#ifndef PASSES_STRUCTURIZE_SELECTORS_H_
#define PASSES_STRUCTURIZE_SELECTORS_H_

#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/block_flow.h"

namespace cfgkit::structurize {

// A guard whose every incoming edge decides it branches on a phi of i1 constants. Any other
// compares the selector, which has an i32 phi only where such a guard needs one.
class Selectors {
 public:
  // The body has its new edges. `uniformity`, if any, is from before. Reuses its memory.
  void Run(BlockFlow& flow, const Uniformity* uniformity);

 private:
  SelectorRange RangeOn(FlowEdgeId id) const;
  void FindRanges();
  ValueId DecidedCondition(Node guard);
  ValueId ComparedCondition(Node guard);
  ValueId SelectorOn(FlowEdgeId id);
  ValueId SelectorAt(Node node);
  InstId AddPhi(Node node, TypeId type);

  BlockFlow* flow_ = nullptr;
  // For each new node, as it begins: the values that the selector may have, and the selector.
  std::vector<SelectorRange> ranges_;
  std::vector<ValueId> selectors_;
  std::vector<ValueId> exit_flags_;  // Of the guards that have one as their condition.
  std::vector<Node> unfilled_;       // Their selector is a phi without inputs yet.
  ValueId true_;
  ValueId false_;
  std::vector<ValueId> inputs_;
};

}  // namespace cfgkit::structurize

#endif  // PASSES_STRUCTURIZE_SELECTORS_H_
