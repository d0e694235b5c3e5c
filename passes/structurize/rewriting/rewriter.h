// From tree to IR: gives a body the control flow of its tree.

#ifndef PASSES_STRUCTURIZE_REWRITING_REWRITER_H_
#define PASSES_STRUCTURIZE_REWRITING_REWRITER_H_

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/carriers.h"
#include "passes/structurize/rewriting/selectors.h"
#include "passes/structurize/rewriting/stranded_values.h"
#include "passes/structurize/rewriting/wired_body.h"
#include "passes/structurize/tree_input.h"
#include "passes/utils/cleanup.h"

namespace cfgkit::rewriting {

struct RewriteOptions {
  // Those of the input's graph. Without a loop, they may be another graph's.
  const CycleNest& cycles;
  bool hides_slots = false;  // See Hazards.
  bool has_fixed_edges = false;
  bool has_guards = false;
  // If given, uniform values are kept apart from divergent ones.
  const Uniformity* uniformity = nullptr;
};

// Reuse one from function to function.
class Rewriter {
 public:
  // `wiring` is that of `tree`, which is that of `input`, and its rigid edges are direct. Lays the
  // blocks out in the wiring's order, which is all of its nodes if there is no guard, and finishes
  // the editor. Fails, leaving the body unsound, only if a value that cannot be in a phi would need
  // one.
  absl::Status Run(const TreeInput& input, const Tree& tree, const Wiring& wiring,
                   const RewriteOptions& options, Editor& editor);

 private:
  void ChooseSharing(const Tree& tree, const Uniformity& uniformity);
  void MoveLoopHearts();
  void FindTouchedPhis();
  void RemoveTrivialPhisWhereTheyDominate();

  WiredBody wired_;
  StrandedValues stranded_;
  Carriers carriers_;
  Selectors selectors_;
  IdMap<InstId, Sharing> sharing_;
  std::vector<internal::PlacedPhi> touched_phis_;
  std::vector<uint8_t> is_dominated_;  // For each node: by one with a trivial phi.
  std::vector<InstId> kept_;
  std::vector<BlockId> layout_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_REWRITER_H_
