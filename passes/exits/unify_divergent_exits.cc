#include "passes/exits/unify_divergent_exits.h"

#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/post_dominators.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
#include "passes/pass.h"
#include "passes/pass_info.h"
#include "passes/utils/convergence_tokens.h"
#include "passes/utils/declare.h"
#include "passes/utils/merge_exits.h"

namespace cfgkit {
namespace {

//   latch: br header       =>    latch: br true, header, way_out
//   latch: br c, x, y      =>    latch: br true, transition, way_out    transition: br c, x, y
void AddNeverTakenEdge(Editor& editor, BlockId latch, BlockId way_out) {
  Body& body = editor.body();
  if (body.opcode(body.terminator(latch)) != Opcode::kBr ||
      !body.operands(body.terminator(latch)).empty()) {
    const auto last = static_cast<uint32_t>(body.insts(latch).size() - 1);
    body.SetName(editor.SplitBlock(latch, last), "TransitionBlock");
  }
  const InstId jump = body.terminator(latch);
  const EdgeId onward = editor.ReleaseTerminator(latch)[0];
  editor.CopyLoopMetadata(jump, editor.Branch(editor.Bool(true), onward, way_out));
}

// One walk from all divergent branches at once.
IdMap<BlockId, bool> ReachedDivergently(const Body& body, const Uniformity& uniformity) {
  IdMap<BlockId, bool> reached(body.block_count());
  std::vector<BlockId> pending;
  for (BlockId block : body.blocks()) {
    if (!uniformity.IsUniformBranch(block)) pending.push_back(block);
  }
  while (!pending.empty()) {
    const BlockId block = pending.back();
    pending.pop_back();
    for (EdgeId edge : body.out_edges(block)) {
      const BlockId to = body.edge(edge).to;
      if (!reached[to]) pending.push_back(to);
      reached[to] = true;
    }
  }
  return reached;
}

// A module pass, since it may have to declare an intrinsic.
class UnifyDivergentExits : public ModulePass {
 public:
  explicit UnifyDivergentExits(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(Module& module, PassReport& report) override {
    target_ = GpuTargetOf(module);
    bool changed = false;
    for (GlobalId function : module.DefinedFunctions()) {
      if (!options_.Selects(function) || module.body(function)->edge_count() == 0) continue;
      Editor editor(module, *module.body(function));
      const bool opened = OpenEndlessLoops(editor, report);
      CFGKIT_ASSIGN_OR_RETURN(const bool unified, UnifyExits(module, editor, report));
      changed |= opened || unified;
    }
    return changed;
  }

 private:
  bool OpenEndlessLoops(Editor& editor, PassReport& report) {
    const Body& body = editor.body();
    BuildFlowGraph(body, graph_);
    post_dominators_.Compute(graph_);
    BlockId way_out;
    for (Node exit : post_dominators_.exits()) {
      const BlockId latch(exit);
      if (body.out_edges(latch).empty()) continue;
      if (body.opcode(body.terminator(latch)) == Opcode::kCatchSwitch) {
        report.LeftUnfinished(
            body.function(),
            "an endless loop is left without an exit: a catchswitch cannot be split");
        continue;
      }
      if (!way_out) way_out = editor.AddBlock("DummyReturnBlock");
      AddNeverTakenEdge(editor, latch, way_out);
      report.Count("endless loops given an exit");
    }
    if (!way_out) return false;
    editor.InsertAtEnd(way_out);
    editor.SetLocation({});
    exits::ReturnAnything(editor);
    editor.Finish();
    return true;
  }

  absl::StatusOr<bool> UnifyExits(Module& module, Editor& editor, PassReport& report) {
    exits::Exits found = exits::FindExits(editor.ir());
    if (found.count() < 2) return false;
    const IdMap<BlockId, bool> divergent =
        ReachedDivergently(editor.body(), Uniformity(editor.ir(), {.target = target_}));
    std::erase_if(found.returns, [&](BlockId block) { return !divergent[block]; });
    std::erase_if(found.unreachables, [&](BlockId block) { return !divergent[block]; });
    if (found.count() < 2) return false;
    report.Count("exits removed", found.count() - 1);

    const BlockId unreachable = exits::MergeUnreachables(editor, found.unreachables);
    if (unreachable && !found.returns.empty()) {
      editor.EraseTerminator(unreachable);
      CFGKIT_RETURN_IF_ERROR(MarkUnreachable(module, editor));
      exits::ReturnAnything(editor);
      found.returns.push_back(unreachable);
    }
    exits::MergeReturns(editor, found.returns);
    editor.Finish();
    return true;
  }

  // The marker is convergent, so it may not stand beside calls that have convergence tokens.
  absl::Status MarkUnreachable(Module& module, Editor& editor) {
    if (target_ != GpuTarget::kAmdgcn || internal::UsesConvergenceTokens(editor.ir()))
      return absl::OkStatus();
    if (!marker_) {
      constexpr Attribute kAttributes[] = {{AttributeKind::kConvergent},
                                           {AttributeKind::kNoUnwind}};
      CFGKIT_ASSIGN_OR_RETURN(
          marker_, internal::FindOrDeclare(module, InfoOf(Intrinsic::kAmdgcnUnreachable).name,
                                           module.types().Function(kVoidType, {}), kAttributes));
    }
    editor.Call(marker_);
    return absl::OkStatus();
  }

  const PassOptions options_;
  GpuTarget target_ = GpuTarget::kNone;
  GlobalId marker_;
  Graph graph_;
  PostDominatorTree post_dominators_;
};

}  // namespace

constinit const PassInfo kUnifyDivergentExitsPass = {
    .name = "unify-divergent-exits",
    .summary = "Merges the exits that divergent branches lead to, and gives endless loops one",
    .make_module_pass = MakeModulePass<UnifyDivergentExits>};

}  // namespace cfgkit
