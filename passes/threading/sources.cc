#include "passes/threading/sources.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "cfg/ir/inst_views.h"

namespace cfgkit::threading {
namespace {

// Each takes a pass over the function.
constexpr size_t kMostCells = 8;

auto KeyOf(const internal::Cell& cell) { return std::tuple(cell.base, cell.offset, cell.type); }

}  // namespace

bool IsChoice(const IrView& ir, InstId id) {
  const Inst& inst = ir.body().inst(id);
  const bool extends = inst.opcode == Opcode::kZExt || inst.opcode == Opcode::kSExt;
  return (extends || inst.opcode == Opcode::kSelect) &&
         ir.TypeOf(ir.body().operand(id, 0)) == kInt1Type;
}

// Looks a few instructions back: through casts, and operators whose right operand is constant.
bool SourceFinder::MayBeConstant(ValueId value) const {
  const IrView& ir = workspace_->ir();
  for (int step = 0; step < internal::Evaluator::kDepth && value.is_inst(); ++step) {
    if (workspace_->IsPhi(value) || IsChoice(ir, value.inst())) return true;
    const std::span<const ValueId> inputs = workspace_->evaluator().Inputs(value);
    if (inputs.empty() || (inputs.size() == 2 && !inputs[1].is_constant())) return false;
    value = inputs[0];
  }
  return value.is_constant() && !ir.IsUndefOrPoison(value);
}

void SourceFinder::FindStores() {
  const Body& body = workspace_->body();
  stores_.clear();
  for (BlockId block : body.blocks()) {
    if (only_in_cycles_ && !workspace_->IsInCycle(block)) continue;
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kStore) continue;
      const AccessView store(body, inst);
      const Type& type = workspace_->ir().types()[workspace_->ir().TypeOf(store.value())];
      if (!type.is_integer() || !store.is_simple() || !MayBeConstant(store.value())) continue;
      stores_.push_back({aliasing_->CellOf(inst), store.value()});
    }
  }
  // The ids of types may depend on timing, so only the order within a cell may matter.
  std::ranges::stable_sort(stores_, {}, [](const Store& store) { return KeyOf(store.cell); });
  has_stores_ = true;
}

void SourceFinder::VisitLoad(InstId load) {
  const IrView& ir = workspace_->ir();
  if (!aliasing_ || !ir.types()[ir.TypeOf(load)].is_integer() ||
      !AccessView(ir.body(), load).is_simple() || sources_.cells.size() == kMostCells) {
    return;
  }
  if (!has_stores_) FindStores();
  if (stores_.empty()) return;
  const internal::Cell cell = aliasing_->CellOf(load);
  const auto stores = std::ranges::equal_range(
      stores_, KeyOf(cell), {}, [](const Store& store) { return KeyOf(store.cell); });
  if (stores.empty() || std::ranges::find(sources_.cells, cell) != sources_.cells.end()) return;
  sources_.cells.push_back(cell);
  for (const Store& store : stores) Push(store.value, true);
}

void SourceFinder::Push(ValueId value, bool is_merged) {
  if (!value.is_inst() || seen_[value.inst()] > static_cast<uint8_t>(is_merged)) return;
  seen_[value.inst()] = 1 + static_cast<uint8_t>(is_merged);
  pending_.push_back({value.inst(), is_merged});
}

void SourceFinder::Visit(const Item& item) {
  const IrView& ir = workspace_->ir();
  const BlockId block = workspace_->BlockOf(item.inst);
  if (!workspace_->IsReachable(block) || (only_in_cycles_ && !workspace_->IsInCycle(block))) return;
  const Inst& inst = ir.body().inst(item.inst);
  if (inst.opcode == Opcode::kLoad) return VisitLoad(item.inst);
  if (inst.opcode == Opcode::kPhi) {
    for (ValueId input : ir.body().operands(item.inst)) Push(input, true);
    return;
  }
  std::span<const ValueId> inputs = workspace_->evaluator().Inputs(item.inst);
  if (inst.type != kInt1Type && IsChoice(ir, item.inst)) {
    inputs = inputs.subspan(1);
    const auto may_be_constant = [&](ValueId arm) { return MayBeConstant(arm); };
    if (item.is_merged && (inputs.empty() || std::ranges::any_of(inputs, may_be_constant))) {
      sources_.choices.push_back(item.inst);
    }
  } else if (inst.type != kInt1Type || inst.opcode == Opcode::kICmp) {
    if (inputs.size() == 2 && !inputs[0].is_constant() && !inputs[1].is_constant()) return;
  }
  for (ValueId input : inputs) Push(input, item.is_merged);
}

Sources SourceFinder::Find(Workspace& workspace, DataLayout* layout,
                           std::span<const BlockId> branches, bool only_in_cycles) {
  const Body& body = workspace.body();
  workspace_ = &workspace;
  aliasing_.reset();
  if (layout != nullptr) aliasing_.emplace(workspace.ir(), *layout);
  only_in_cycles_ = only_in_cycles;
  has_stores_ = false;
  seen_.Assign(body.inst_count());
  for (BlockId block : branches) {
    const bool is_switch = body.opcode(body.terminator(block)) == Opcode::kSwitch;
    Push(internal::BranchCondition(body, block), is_switch && only_in_cycles);
    while (!pending_.empty()) {
      const Item item = pending_.back();
      pending_.pop_back();
      Visit(item);
    }
  }
  return std::exchange(sources_, {});
}

}  // namespace cfgkit::threading
