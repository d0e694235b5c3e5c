// The steps on blocks and edges. Each is one sweep, in the order that lets its results cascade.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <ranges>
#include <utility>
#include <vector>

#include "cfg/analysis/values/evaluator.h"
#include "cfg/graph/depth_first.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/schema/intrinsics.h"
#include "passes/utils/cleanup.h"
#include "passes/utils/convergent_loops.h"
#include "passes/utils/debug_locations.h"
#include "passes/utils/loop_hints.h"

namespace cfgkit::internal {
namespace {

// Real code takes two or three. This keeps linear any cascade that one sweep cannot follow.
constexpr int kMostSweeps = 32;

class Simplifier {
 public:
  explicit Simplifier(Editor& editor) : editor_(editor), body_(editor.body()) {}

  bool Run() {
    bool changed = false;
    int sweeps = 0;
    do {
      Sweep();
      changed |= changed_;
    } while (has_new_work_ && ++sweeps < kMostSweeps);
    return changed;
  }

 private:
  void Sweep() {
    changed_ = false;
    BuildFlowGraph(body_, graph_);
    search_.Compute(graph_);
    FoldBranches();
    if (changed_ || search_.preorder().size() != body_.blocks().size()) {
      changed_ |= editor_.EraseUnreachableBlocks() != 0;
    }
    has_new_work_ = RemoveTrivialPhis(editor_);
    changed_ |= has_new_work_;
    SkipEmptyBlocks();
    MergeChains();
  }

  bool IsJump(BlockId block) const {
    return body_.opcode(body_.terminator(block)) == Opcode::kBr &&
           body_.out_edges(block).size() == 1;
  }
  bool IsLatch(BlockId block) const {
    return static_cast<bool>(body_.FindAttachment(body_.terminator(block), kLoopAttachment));
  }

  // The edges that repeat a loop are none.
  bool HasNoWayIn(BlockId block, const CycleNest& cycles) const {
    const Cycle cycle = cycles.innermost(block.index());
    const bool heads_loop = cycles.IsHeader(block.index()) && cycles.IsReducible(cycle);
    return std::ranges::all_of(body_.in_edges(block), [&](EdgeId edge) {
      return heads_loop && cycles.Contains(cycle, body_.edge(edge).from.index());
    });
  }

  // Once a branch has been folded, the phis below it may become constants that decide another.
  void FoldBranches() {
    Evaluator evaluator(editor_.ir());
    std::optional<ConvergentLoops> loops;
    std::optional<LoopHints> hints;
    IdMap<InstId, ValueId> replacements;
    for (Node node : search_.reverse_postorder()) {
      const BlockId block(node);
      if (changed_ && block != kEntryBlock && HasNoWayIn(block, loops->cycles())) {
        editor_.EraseTerminator(block);
        editor_.Unreachable();
        continue;
      }
      if (changed_) PropagateConstants(block, replacements);
      if (const EdgeId edge = evaluator.Decide(block, {})) {
        if (!loops) loops.emplace(editor_.ir(), graph_);
        if (!loops->MayKeepOnly(edge)) continue;
        if (!hints) hints.emplace(body_);
        editor_.KeepOnlyEdge(edge);
        changed_ = true;
      }
    }
    if (hints) hints->DropMisplaced(body_);
  }

  void PropagateConstants(BlockId block, IdMap<InstId, ValueId>& replacements) {
    replacements.Grow(body_.inst_count());
    for (InstId inst : body_.insts(block)) {
      if (body_.opcode(inst) == Opcode::kPhi) {
        const ValueId only = OnlyInput(editor_.ir(), inst, replacements);
        if (only.is_constant()) replacements[inst] = only;
        continue;
      }
      for (uint32_t position = 0; position < body_.operands(inst).size(); ++position) {
        const ValueId operand = body_.operand(inst, position);
        editor_.SetOperand(inst, position, FollowReplacements(replacements, operand));
      }
    }
  }

  // Whether the block has one way in, and does nothing but jump.
  bool IsEmpty(BlockId block) const {
    if (body_.in_edges(block).size() != 1 || body_.has_address_taken(block)) return false;
    const std::span<const InstId> insts = body_.insts(block);
    const auto is_debug = [&](InstId inst) { return editor_.ir().IsDebug(inst); };
    return IsJump(block) && std::all_of(insts.begin(), insts.end() - 1, is_debug) &&
           !IsLatch(block);
  }

  bool HaveSameInputs(EdgeId first, EdgeId second) const {
    return std::ranges::all_of(body_.phis(body_.edge(first).to), [&](InstId phi) {
      return editor_.ir().SameValue(body_.phi_input(phi, first), body_.phi_input(phi, second));
    });
  }

  void SkipEmptyBlocks() {
    edge_to_.Assign(body_.block_count());
    for (const Node node : std::views::reverse(search_.reverse_postorder())) {
      const BlockId block(node);
      if (body_.insts(block).empty() || !BranchCondition(body_, block)) continue;
      // A latch's `!llvm.loop` would come to speak of any other loop that it led back to.
      if (body_.opcode(body_.terminator(block)) != Opcode::kIndirectBr && !IsLatch(block)) {
        SkipEmptySuccessors(block);
      }
      const std::span<const EdgeId> edges = body_.out_edges(block);
      const auto leads_elsewhere = [&](EdgeId edge) {
        return body_.edge(edge).to != body_.successor(block, 0);
      };
      if (edges.empty() || std::ranges::any_of(edges, leads_elsewhere)) continue;
      editor_.KeepOnlyEdge(edges.front());
      changed_ = has_new_work_ = true;
    }
  }

  // A phi must get the same value on all edges from one block.
  void SkipEmptySuccessors(BlockId block) {
    for (EdgeId edge : body_.out_edges(block)) edge_to_[body_.edge(edge).to] = edge;
    for (size_t position = 0; position < body_.out_edges(block).size(); ++position) {
      const EdgeId edge = body_.out_edges(block)[position];
      for (BlockId empty = body_.edge(edge).to; IsEmpty(empty); empty = body_.edge(edge).to) {
        const EdgeId onward = body_.out_edges(empty).front();
        const BlockId target = body_.edge(onward).to;
        const EdgeId twin = edge_to_[target];
        const bool has_twin =
            twin && body_.edge(twin).from == block && body_.edge(twin).to == target;
        if (has_twin && !HaveSameInputs(twin, onward)) break;
        editor_.RedirectEdge(edge, target, editor_.PhiInputs(has_twin ? twin : onward));
        MoveDebugInfoUp(editor_, empty, block);
        editor_.EraseBlocks({&empty, 1});
        edge_to_[target] = edge;
        changed_ = true;
      }
    }
  }

  // No convergent call may come before a loop's token in its block.
  bool MakesLoopToken(BlockId block) const {
    return std::ranges::any_of(body_.insts(block), [&](InstId inst) {
      return body_.inst(inst).type == kTokenType &&
             editor_.ir().IntrinsicOf(inst).id == Intrinsic::kConvergenceLoop;
    });
  }

  void MergeChains() {
    for (Node node : search_.reverse_postorder()) {
      const BlockId block(node);
      if (body_.in_edges(block).size() != 1 || body_.has_address_taken(block)) continue;
      if (!IsJump(body_.edge(body_.in_edges(block).front()).from) || !body_.phis(block).empty() ||
          MakesLoopToken(block)) {
        continue;
      }
      editor_.MergeIntoPredecessor(block);
      changed_ = true;
    }
  }

  Editor& editor_;
  Body& body_;
  Graph graph_;
  DepthFirstSearch search_;
  IdMap<BlockId, EdgeId> edge_to_;  // The latest edge seen to lead to each block.
  bool changed_ = false;
  bool has_new_work_ = false;  // For a step that this sweep is already past.
};

}  // namespace

bool SimplifyControlFlow(Editor& editor) {
  if (editor.body().blocks().size() == 1) return false;
  return Simplifier(editor).Run();
}

}  // namespace cfgkit::internal
