#include "passes/convert/endless_loops.h"

#include <vector>

#include "cfg/analysis/calls.h"
#include "cfg/graph/depth_first.h"
#include "cfg/ir/flow_graph.h"
#include "passes/convert/emitter.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::convert {
namespace {

bool PromisesProgress(const IrView& ir, InstId terminator) {
  const MetadataId hint = ir.body().FindAttachment(terminator, kLoopAttachment);
  return internal::HasLoopProperty(ir, hint, "llvm.loop.mustprogress");
}

bool MayLoopForEver(const IrView& ir, bool is_recursive) {
  if (ir.FunctionHas(AttributeKind::kMustProgress) || ir.FunctionHas(AttributeKind::kWillReturn))
    return false;
  if (is_recursive) return true;
  const Body& body = ir.body();
  const DepthFirstSearch search((FlowGraph(body)));
  for (const Node node : search.preorder()) {
    const BlockId block(node);
    for (const BlockId next : body.successors(block)) {
      if (search.IsAncestor(next.index(), node) && !PromisesProgress(ir, body.terminator(block)))
        return true;
    }
  }
  return false;
}

}  // namespace

void KeepEndlessLoops(Conversion& conversion) {
  if (!conversion.Before(12) || conversion.from() < Llvm(12)) return;
  // All the bodies are loaded, so this cannot fail.
  const absl::StatusOr<CallGraph> calls = CallGraph::Build(conversion.module());
  for (const GlobalId function : conversion.functions()) {
    Body& body = *conversion.module().body(function);
    if (!MayLoopForEver(IrView(conversion.module(), body),
                        !calls.ok() || calls->is_recursive(function)))
      continue;
    // Those releases remove no loop that they cannot count, so the call need not be in it.
    Emitter out(conversion, body);
    out.InsertBeforeTerminator(kEntryBlock);
    out.CallNamed("llvm.sideeffect", kVoidType, {});
    out.Close();
    conversion.report().CountExpansions();
  }
}

}  // namespace cfgkit::convert
