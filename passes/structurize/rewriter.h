// From tree to IR: gives a body the control flow of its tree.

#ifndef PASSES_STRUCTURIZE_REWRITER_H_
#define PASSES_STRUCTURIZE_REWRITER_H_

#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/structure/flow.h"
#include "cfg/graph/structure/tree.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/block_flow.h"
#include "passes/structurize/block_graph.h"
#include "passes/structurize/carriers.h"
#include "passes/structurize/selectors.h"
#include "passes/structurize/stranded_values.h"

namespace cfgkit::structurize {

struct RewriteOptions {
  bool dxil = false;
  // Not after `setjmp`, which may return to a value whose carrier has since held another.
  bool share_carriers = true;
  // If given, uniform values are kept apart from divergent ones.
  const Uniformity* uniformity = nullptr;
};

// Reuse one from function to function.
class Rewriter {
 public:
  // `flow` is that of `tree`, which is that of `graph`, and its rigid edges are direct. Lays the
  // blocks out in the flow's order, and finishes the editor. Fails, leaving the body unsound, only
  // if a value that cannot be in a phi would need one.
  absl::Status Run(const BlockGraph& graph, const Tree& tree, const Flow& flow,
                   const RewriteOptions& options, Editor& editor);

 private:
  void ChooseSharing(const Tree& tree, const Uniformity& uniformity);
  void MoveLoopHearts();
  void FindTrivialPhis();
  ValueId Resolve(ValueId value) const;
  ValueId OnlyInput(InstId phi) const;
  void ApplyReplacements();

  BlockFlow flow_;
  StrandedValues stranded_;
  Carriers carriers_;
  Selectors selectors_;
  IdMap<InstId, Sharing> sharing_;
  IdMap<InstId, ValueId> replacements_;
  std::vector<InstId> kept_;
};

}  // namespace cfgkit::structurize

#endif  // PASSES_STRUCTURIZE_REWRITER_H_
