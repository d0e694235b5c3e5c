#include "passes/jump_threading/prospects.h"

#include <algorithm>
#include <span>

namespace cfgkit::jump_threading {
namespace {

// How many branches a test is remembered for. In PostgreSQL, 2 decides 24% fewer branches, and 32
// only 3% more.
constexpr uint64_t kMemory = 8;
// A longer phi is worth a try without a look at its inputs. From 8 to 128, PostgreSQL has as many
// branches decided.
constexpr size_t kLongestPhi = 32;

bool IsCompare(Opcode opcode) { return opcode == Opcode::kICmp || opcode == Opcode::kFCmp; }

}  // namespace

void Prospects::Start(Workspace& workspace) {
  workspace_ = &workspace;
  clock_ += kMemory;
  compared_.clear();
  insts_tested_.Grow(workspace.body().inst_count());
  arguments_tested_.resize(workspace.ir().function_type().members.size());
}

// Goes where Evaluator::Learn can.
void Prospects::NoteTested(ValueId value, int depth) {
  if (!value.is_inst() && !value.is_argument()) return;
  (value.is_inst() ? insts_tested_[value.inst()] : arguments_tested_[value.index()]) = clock_;
  const std::span<const ValueId> inputs = workspace_->evaluator().Inputs(value);
  if (inputs.empty() || depth == 0) return;
  const Body& body = workspace_->body();
  const Inst& inst = body.inst(value.inst());
  if (IsCompare(inst.opcode) && std::ranges::none_of(inputs, &ValueId::is_constant)) {
    compared_.emplace_back(inputs[0], inputs[1]);
    if (inputs[0].is_inst() && body.opcode(inputs[0].inst()) == Opcode::kAdd) {
      compared_.emplace_back(body.operand(inputs[0].inst(), 0), inputs[1]);
    }
  } else if (!IsBinary(inst.opcode) || inst.type == kInt1Type || inst.opcode == Opcode::kAdd) {
    for (ValueId input : inputs) NoteTested(input, depth - 1);
  }
}

bool Prospects::WereCompared(ValueId left, ValueId right) const {
  const auto latest = std::span(compared_).last(std::min<size_t>(compared_.size(), kMemory));
  return std::ranges::count(latest, std::pair(left, right)) != 0 ||
         std::ranges::count(latest, std::pair(right, left)) != 0;
}

void Prospects::NoteBranch(BlockId block) {
  const ValueId condition = internal::BranchCondition(workspace_->body(), block);
  if (!condition) return;
  ++clock_;
  NoteTested(condition, internal::Evaluator::kDepth);
}

bool Prospects::WasTested(ValueId value) const {
  return clock_ -
             (value.is_inst() ? insts_tested_[value.inst()] : arguments_tested_[value.index()]) <
         kMemory;
}

// A loop header is never copied, so a constant on one of its edges is of no use.
bool Prospects::MayPhiBeKnown(InstId phi, int depth) const {
  const std::span<const ValueId> inputs = workspace_->body().operands(phi);
  if (workspace_->cycles().IsHeader(workspace_->BlockOf(phi).index())) {
    return inputs.size() <= kLongestPhi && std::ranges::any_of(inputs, [&](ValueId input) {
             return (input.is_inst() || input.is_argument()) && WasTested(input);
           });
  }
  // In PostgreSQL, a depth of 0 decides 0.3% fewer branches, and 8 no more than 2.
  return inputs.size() > kLongestPhi || std::ranges::any_of(inputs, [&](ValueId input) {
           return workspace_->IsPhi(input) || MayBeKnown(input, std::min(depth - 1, 2));
         });
}

bool Prospects::MayBecome(ValueId phi, ValueId value) const {
  if (!workspace_->IsPhi(phi)) return false;
  const std::span<const ValueId> inputs = workspace_->body().operands(phi.inst());
  return std::ranges::find(inputs, value) != inputs.end();
}

bool Prospects::MayBeKnown(ValueId value, int depth) const {
  if ((!value.is_inst() && !value.is_argument()) || WasTested(value)) return true;
  if (depth <= 0) return false;
  if (workspace_->IsPhi(value)) return MayPhiBeKnown(value.inst(), depth);
  const std::span<const ValueId> inputs = workspace_->evaluator().Inputs(value);
  if (inputs.empty()) return false;
  const Inst& inst = workspace_->body().inst(value.inst());
  const auto may_be_known = [&](ValueId input) { return MayBeKnown(input, depth - 1); };
  if (inst.opcode == Opcode::kSelect) {
    return std::ranges::any_of(
        inputs, [&](ValueId input) { return !input.is_constant() && may_be_known(input); });
  }
  if (inst.opcode == Opcode::kAnd || inst.opcode == Opcode::kOr) {
    if (inst.type == kInt1Type) return std::ranges::any_of(inputs, may_be_known);
  } else if (IsCompare(inst.opcode) && !inputs[1].is_constant()) {
    if (WereCompared(inputs[0], inputs[1]) || MayBecome(inputs[0], inputs[1]) ||
        MayBecome(inputs[1], inputs[0]))
      return true;
  }
  return std::ranges::all_of(inputs, may_be_known);
}

bool Prospects::MayBeDecided(BlockId block) const {
  const ValueId condition = internal::BranchCondition(workspace_->body(), block);
  return condition && block != kEntryBlock && MayBeKnown(condition, internal::Evaluator::kDepth);
}

}  // namespace cfgkit::jump_threading
