#include "passes/structurize/merged_loops.h"

#include <algorithm>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/support/status_macros.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::rewriting {
namespace {

// The blocks that are entered from outside the loop, or that head a cycle in it.
std::vector<BlockId> FindStarts(const CycleNest& cycles, Cycle loop) {
  std::vector<BlockId> starts;
  for (Node node : cycles.nodes(loop)) {
    if (cycles.IsHeader(node) || cycles.IsEntry(loop, node)) starts.emplace_back(node);
  }
  return starts;
}

class LoopMerger {
 public:
  explicit LoopMerger(Editor& editor) : editor_(editor), body_(editor.body()) {
    repair_.Start(editor);
  }

  // Each of `starts` has had the edges that `is_routed` marks put on blocks of their own.
  void Merge(const std::vector<BlockId>& starts, const IdMap<BlockId, bool>& is_routed) {
    const BlockId header =
        editor_.AddBlockAfter(starts.front(), body_.has_names() ? "dispatch" : "");
    const VariableId selector = repair_.AddVariable(kInt32Type);
    std::vector<std::vector<VariableId>> variables(starts.size());
    for (uint32_t index = 0; index < starts.size(); ++index) {
      const BlockId start = starts[index];
      for (InstId phi : body_.phis(start))
        variables[index].push_back(repair_.AddVariable(body_.inst(phi).type, {}, phi));
      const std::vector<EdgeId> edges(body_.in_edges(start).begin(), body_.in_edges(start).end());
      for (EdgeId edge : edges) {
        const BlockId from = body_.edge(edge).from;
        if (!is_routed[from]) continue;
        repair_.Write(selector, from, editor_.Int32(index));
        for (size_t phi = 0; phi < variables[index].size(); ++phi) {
          repair_.Write(variables[index][phi], from, body_.phi_input(body_.phis(start)[phi], edge));
        }
        editor_.RedirectEdge(edge, header);
      }
    }
    BlockId test = header;
    for (uint32_t index = 0; index < starts.size(); ++index) {
      const BlockId from = test;
      editor_.InsertAtEnd(from);
      if (index + 1 == starts.size()) {
        editor_.Jump(starts[index]);
      } else {
        test = editor_.AddBlockAfter(starts.front());
        editor_.Branch(
            editor_.Compare(Predicate::kEq, repair_.Read(selector, header), editor_.Int32(index)),
            starts[index], test);
      }
      const EdgeId edge = body_.out_edges(from).front();
      for (size_t phi = 0; phi < variables[index].size(); ++phi) {
        editor_.SetPhiInput(body_.phis(starts[index])[phi], edge,
                            repair_.Read(variables[index][phi], edge));
      }
    }
  }

  absl::Status Finish() { return repair_.Run(); }

 private:
  Editor& editor_;
  Body& body_;
  SsaRepair repair_;
};

}  // namespace

absl::StatusOr<bool> MergeInnerLoops(Editor& editor, uint32_t depth, uint32_t limit) {
  Body& body = editor.body();
  const CycleNest cycles(FlowGraph(body));
  std::vector<std::vector<BlockId>> starts_of_loops;
  std::vector<EdgeId> routed;
  for (Cycle loop = 0; loop < cycles.size(); ++loop) {
    if (cycles.depth(loop) > limit) return false;
    if (cycles.depth(loop) != depth || loop + 1 == cycles.size() || cycles.parent(loop + 1) != loop)
      continue;
    for (BlockId start : starts_of_loops.emplace_back(FindStarts(cycles, loop))) {
      for (EdgeId edge : body.in_edges(start)) {
        const Node from = body.edge(edge).from.index();
        const bool repeats = cycles.IsHeader(start.index()) &&
                             cycles.Contains(cycles.innermost(start.index()), from);
        if (repeats || !cycles.Contains(loop, from)) routed.push_back(edge);
      }
      if (IsPad(body.opcode(body.insts(start)[body.phis(start).size()]))) return false;
    }
  }
  if (routed.empty()) return false;

  const internal::LoopHints hints(body);
  IdMap<BlockId, bool> is_routed;
  for (EdgeId edge : routed) {
    const BlockId block = editor.SplitEdge(edge);
    is_routed.Grow(body.block_count());
    is_routed[block] = true;
    body.SetAttachment(body.terminator(block), kLoopAttachment, {});
  }
  LoopMerger merger(editor);
  for (const std::vector<BlockId>& starts : starts_of_loops) {
    is_routed.Grow(body.block_count());
    merger.Merge(starts, is_routed);
  }
  hints.DropMisplaced(body);
  CFGKIT_RETURN_IF_ERROR(merger.Finish());
  editor.Finish();
  return true;
}

}  // namespace cfgkit::rewriting
