#include "passes/utils/merge_exits.h"

#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/call_facts.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/types.h"

namespace cfgkit::exits {

std::string_view WhyExitMustStay(const IrView& ir, BlockId block) {
  const InstId exit = ir.body().terminator(block);
  if (ir.body().opcode(exit) == Opcode::kCleanupRet ||
      ir.body().opcode(exit) == Opcode::kCatchSwitch) {
    return "the edges of funclets cannot be split";
  }
  for (ValueId operand : ir.body().operands(exit)) {
    const PhiFitness fitness = PhiRules(ir.module()).Of(ir, operand);
    if (fitness >= PhiFitness::kNotOnTarget)
      return WhyNotInPhi(ir.types(), ir.TypeOf(operand), fitness);
  }
  if (ir.body().opcode(exit) == Opcode::kResume || ExitMayMove(ir, block)) return {};
  return "one must stay after a tail call, or an intrinsic, that fixes what follows it";
}

Exits FindExits(const IrView& ir) {
  Exits exits;
  for (BlockId block : ir.body().blocks()) {
    const Opcode opcode = ir.body().opcode(ir.body().terminator(block));
    if (opcode != Opcode::kRet && opcode != Opcode::kUnreachable) continue;
    if (!WhyExitMustStay(ir, block).empty()) continue;
    (opcode == Opcode::kRet ? exits.returns : exits.unreachables).push_back(block);
  }
  return exits;
}

BlockId JumpToNewBlock(Editor& editor, std::span<const BlockId> blocks, std::string_view name) {
  const BlockId unified = editor.AddBlock(name);
  for (BlockId block : blocks) {
    editor.EraseTerminator(block);
    editor.Jump(unified);
  }
  editor.InsertAtEnd(unified);
  editor.SetLocation({});
  return unified;
}

BlockId MergeReturns(Editor& editor, std::span<const BlockId> blocks) {
  if (blocks.size() < 2) return blocks.empty() ? BlockId() : blocks[0];
  Body& body = editor.body();
  std::vector<ValueId> results;
  for (BlockId block : blocks) {
    for (ValueId result : body.operands(body.terminator(block))) results.push_back(result);
  }
  const BlockId unified = JumpToNewBlock(editor, blocks, "UnifiedReturnBlock");
  if (results.empty()) {
    editor.Return();
  } else {
    const InstId phi = editor.Phi(unified, editor.ir().function_type().element, results);
    body.SetName(phi, "UnifiedRetVal");
    editor.Return(phi);
  }
  return unified;
}

BlockId MergeUnreachables(Editor& editor, std::span<const BlockId> blocks) {
  if (blocks.size() < 2) return blocks.empty() ? BlockId() : blocks[0];
  const BlockId unified = JumpToNewBlock(editor, blocks, "UnifiedUnreachableBlock");
  editor.Unreachable();
  return unified;
}

void ReturnAnything(Editor& editor) {
  const TypeId result = editor.ir().function_type().element;
  editor.Return(result == kVoidType ? ValueId() : editor.Poison(result));
}

}  // namespace cfgkit::exits
