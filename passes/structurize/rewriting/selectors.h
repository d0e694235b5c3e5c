// Gives the guards their conditions.

#ifndef PASSES_STRUCTURIZE_REWRITING_SELECTORS_H_
#define PASSES_STRUCTURIZE_REWRITING_SELECTORS_H_

#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// A guard whose every incoming edge decides it branches on a phi of i1 constants, unless the jumps
// that it sorts need the selector further on anyway. Any other compares the selector. That has an
// i32 phi only where such a guard needs one, and is poison on the way to all else, so a loop that
// goes round again sets nothing for its exits.
class Selectors {
 public:
  // The body has its new edges. `uniformity`, if any, is from before. Reuses its memory.
  void Run(WiredBody& wired, const Uniformity* uniformity);

 private:
  SelectorRange RangeOn(WireId id) const;
  bool IsConstantOn(WireId id) const;
  void FindRanges();
  void FindReaders();
  bool RepeatsWithHeader(Node guard) const;
  bool MayGetCondition(Node guard) const;
  bool IsDecided(Node guard) const;
  ValueId DecidedCondition(Node guard);
  ValueId ComparedCondition(Node guard);
  ValueId SelectorOn(WireId id);
  ValueId SelectorAt(Node node);
  InstId AddPhi(Node node, TypeId type);

  WiredBody* wired_ = nullptr;
  bool keeps_uniform_ = false;
  // For each new node, as it begins: the values that the selector may have, and the selector.
  std::vector<SelectorRange> ranges_;
  std::vector<ValueId> selectors_;
  // For each new node: the values for which it, or a later guard, reads the selector.
  std::vector<SelectorRange> read_;
  std::vector<bool> compares_;
  std::vector<bool> repeats_with_header_;
  std::vector<ValueId> exit_flags_;  // Of the guards that have one as their condition.
  std::vector<Node> unfilled_;       // Their selector is a phi without inputs yet.
  ValueId true_;
  ValueId false_;
  std::vector<ValueId> inputs_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_SELECTORS_H_
