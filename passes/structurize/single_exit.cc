#include "passes/structurize/single_exit.h"

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "passes/utils/merge_exits.h"

namespace cfgkit::rewriting {
namespace {

Opcode LastOpcode(const Body& body, BlockId block) { return body.opcode(body.terminator(block)); }

// Whether other paths can end in the block at no risk: it does nothing but return a phi or a
// constant.
bool OnlyReturns(const IrView& ir, BlockId block) {
  const Body& body = ir.body();
  const std::span<const InstId> phis = body.phis(block);
  const size_t size =
      std::ranges::count_if(body.insts(block), [&](InstId inst) { return !ir.IsDebug(inst); });
  if (size != phis.size() + 1) return false;
  return std::ranges::all_of(body.operands(body.terminator(block)), [&](ValueId result) {
    return !result.is_inst() || std::ranges::find(phis, result.inst()) != phis.end();
  });
}

void MergeResumes(Editor& editor, std::span<const BlockId> blocks) {
  if (blocks.size() < 2) return;
  Body& body = editor.body();
  std::vector<ValueId> exceptions;
  for (BlockId block : blocks) exceptions.push_back(body.operand(body.terminator(block), 0));
  const BlockId unified = exits::JumpToNewBlock(editor, blocks, "UnifiedResumeBlock");
  const ValueId exception = editor.Phi(unified, editor.ir().TypeOf(exceptions[0]), exceptions);
  editor.Terminate(body.AddInlineInst({.opcode = Opcode::kResume}, exception), {});
}

// The paths that had no way on return poison.
void MergeEnds(Editor& editor, std::span<const BlockId> returns,
               std::span<const BlockId> dead_ends) {
  if (returns.empty()) {
    exits::MergeUnreachables(editor, dead_ends);
    return;
  }
  Body& body = editor.body();
  BlockId exit = exits::MergeReturns(editor, returns);
  if (dead_ends.empty()) return;
  if (!OnlyReturns(editor.ir(), exit)) {
    const std::span<const ValueId> operands = body.operands(body.terminator(exit));
    ValueId result = operands.empty() ? ValueId() : operands[0];
    const LocationId location = body.location_of(body.terminator(exit));
    exit = exits::JumpToNewBlock(editor, returns, "UnifiedReturnBlock");
    if (result.is_inst()) result = editor.Phi(exit, editor.ir().TypeOf(result), {&result, 1});
    editor.SetLocation(location);
    editor.Return(result);
  }
  for (BlockId block : dead_ends) {
    editor.EraseTerminator(block);
    editor.Jump(exit);
  }
}

}  // namespace

bool HasSeveralExits(const Body& body, const TreeInput& input, DepthFirstSearch& search) {
  const auto has_several = [&](auto counts) {
    int resumes = 0;
    int others = 0;
    for (Node node = 0; node < input.graph().size(); ++node) {
      if (!input.graph().successors(node).empty() || !counts(node)) continue;
      if (++(LastOpcode(body, input.block(node)) == Opcode::kResume ? resumes : others) > 1)
        return true;
    }
    return false;
  };
  if (!has_several([](Node) { return true; })) return false;
  search.Compute(input.graph());
  return has_several([&](Node node) { return search.reachable(node); });
}

absl::Status CheckExitsCanMerge(const IrView& ir, const TreeInput& input,
                                const DepthFirstSearch& search) {
  for (const bool resumes : {false, true}) {
    int count = 0;
    std::string_view obstacle;
    for (Node node : search.preorder()) {
      if (!input.graph().successors(node).empty()) continue;
      if ((LastOpcode(ir.body(), input.block(node)) == Opcode::kResume) != resumes) continue;
      ++count;
      if (obstacle.empty()) obstacle = exits::WhyExitMustStay(ir, input.block(node));
    }
    if (count > 1 && !obstacle.empty()) {
      return absl::FailedPreconditionError("it has several exits, and " + std::string(obstacle));
    }
  }
  return absl::OkStatus();
}

void MergeAllExits(Editor& editor) {
  const Body& body = editor.body();
  exits::Exits ends = exits::FindExits(editor.ir());
  std::vector<BlockId> resumes;
  for (BlockId block : body.blocks()) {
    const Opcode opcode = LastOpcode(body, block);
    if (opcode == Opcode::kResume) resumes.push_back(block);
    if (opcode == Opcode::kIndirectBr && body.out_edges(block).empty())
      ends.unreachables.push_back(block);
  }
  MergeEnds(editor, ends.returns, ends.unreachables);
  MergeResumes(editor, resumes);
}

bool IsolateExits(Editor& editor, const TreeInput& input) {
  const Body& body = editor.body();
  // Fewer cost less than the guard that the new block may need. For `simt`, a function with 300
  // destructors gains 599 instructions, and 1,792 with no split. PostgreSQL, GoogleTest and Rust's
  // library gain as many from 4 up, and within 0.1% with 1.
  constexpr int kMostCarriedToExit = 4;
  IdMap<InstId, bool> is_at_hand(body.inst_count());
  for (InstId inst : body.insts(kEntryBlock)) is_at_hand[inst] = true;
  bool changed = false;
  for (Node node = 0; node < input.graph().size(); ++node) {
    const BlockId block = input.block(node);
    const std::span<const InstId> insts = body.insts(block);
    if (!input.graph().successors(node).empty()) continue;
    for (InstId inst : insts) is_at_hand[inst] = true;
    int needed = 0;
    for (InstId inst : insts.subspan(body.phis(block).size())) {
      if (editor.ir().IsDebug(inst)) continue;
      for (ValueId operand : body.operands(inst))
        needed += operand.is_inst() && !is_at_hand[operand.inst()];
    }
    if (needed <= kMostCarriedToExit || !exits::WhyExitMustStay(editor.ir(), block).empty())
      continue;
    editor.SplitBlock(block, insts.size() - 1);
    changed = true;
  }
  if (changed) editor.Finish();
  return changed;
}

}  // namespace cfgkit::rewriting
