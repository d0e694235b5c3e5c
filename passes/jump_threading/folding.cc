#include "passes/jump_threading/folding.h"

#include <algorithm>
#include <span>
#include <vector>

#include "cfg/ir/inst_views.h"

namespace cfgkit::jump_threading {
namespace {

// Each takes a doubt once more round a loop. From 1 to 12, PostgreSQL has as many machines
// threaded.
constexpr int kFoldingSweeps = 3;

}  // namespace

// The only addresses that count are those of constant tables, so a load from one folds too.
bool FoldFinder::IsFixed(ValueId value) const {
  const IrView& ir = workspace_->ir();
  if (value.is_constant()) {
    const ConstantView constant = ir.constant(value);
    if (constant.kind() != ConstantKind::kExpression) return true;
    value = constant.operands()[0];
  }
  return value.is_global() && ir.module().global(value.global()).is_constant;
}

bool FoldFinder::MayFold(InstId inst) const {
  const Body& body = workspace_->body();
  const Opcode opcode = body.opcode(inst);
  if (opcode == Opcode::kLoad) return AccessView(body, inst).is_simple();
  return opcode == Opcode::kPhi || opcode == Opcode::kGetElementPtr ||
         !workspace_->evaluator().Inputs(inst).empty();
}

int64_t FoldFinder::Find(Workspace& workspace, const Request& request) {
  workspace_ = &workspace;
  const Body& body = workspace.body();
  follows_.Grow(body.inst_count());
  std::vector<InstId> followers;
  int64_t looked_at = 0;
  for (Node node : request.blocks) {
    for (InstId inst : body.insts(BlockId(node))) {
      if (workspace.ir().IsDebug(inst)) continue;
      ++looked_at;
      bool follows = false;
      for (ValueId operand : body.operands(inst)) follows |= Follows(operand);
      if (!request.state->Has(inst) && !(follows && MayFold(inst))) continue;
      follows_[inst] = 1;
      followers.push_back(inst);
    }
  }
  for (int sweep = 0; sweep < kFoldingSweeps; ++sweep) {
    for (InstId inst : followers) {
      if (request.state->Has(inst) && body.opcode(inst) != Opcode::kSelect) continue;
      for (ValueId operand : body.operands(inst)) {
        if (!Follows(operand) && !IsFixed(operand)) follows_[inst] = 0;
      }
    }
  }
  for (Node node : request.blocks) {
    const BlockId block(node);
    uint32_t count = 0;
    for (InstId inst : body.insts(block)) {
      const Opcode opcode = body.opcode(inst);
      count += Follows(inst) && opcode != Opcode::kPhi && opcode != Opcode::kFreeze ? 1 : 0;
    }
    workspace.SetFoldableIn(block, count);
  }
  for (InstId inst : followers) follows_[inst] = 0;
  return looked_at / 8;
}

}  // namespace cfgkit::jump_threading
