#include "passes/jump_threading/sources.h"

#include <algorithm>
#include <utility>

#include "cfg/ir/inst_views.h"

namespace cfgkit::jump_threading {

namespace {

// Whether a constant is stored to the load's cell shortly before it, after the last call, in some
// predecessor of a join.
bool FollowsStore(const Workspace& workspace, const internal::Aliasing& aliasing, InstId load) {
  // Bounds on work. With either at 64, PostgreSQL has no more branches decided.
  constexpr size_t kWidestJoin = 16;
  constexpr size_t kWindow = 16;
  const Body& body = workspace.body();
  const std::span<const EdgeId> edges = body.in_edges(workspace.BlockOf(load));
  if (edges.size() < 2 || edges.size() > kWidestJoin) return false;
  for (EdgeId edge : edges) {
    const std::span<const InstId> insts = body.insts(body.edge(edge).from);
    size_t passed = 0;
    for (auto inst = insts.rbegin(); inst != insts.rend() && passed < kWindow; ++inst) {
      if (workspace.ir().IsDebug(*inst)) continue;
      if (IsCall(body.opcode(*inst))) break;
      ++passed;
      if (body.opcode(*inst) == Opcode::kStore && AccessView(body, *inst).value().is_constant() &&
          aliasing.CellOf(*inst) == aliasing.CellOf(load)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace

bool IsChoice(const IrView& ir, InstId id) {
  const Inst& inst = ir.body().inst(id);
  // Unfolding makes the arm for true from one word.
  const bool extends = inst.opcode == Opcode::kZExt ||
                       (inst.opcode == Opcode::kSExt && ir.types()[inst.type].bits <= 64);
  return (extends || inst.opcode == Opcode::kSelect) &&
         ir.TypeOf(ir.body().operand(id, 0)) == kInt1Type;
}

bool MayBeConstant(const IrView& ir, const internal::Evaluator& evaluator, ValueId value) {
  for (int step = 0; step < internal::Evaluator::kDepth && value.is_inst(); ++step) {
    if (ir.body().opcode(value.inst()) == Opcode::kPhi || IsChoice(ir, value.inst())) return true;
    const std::span<const ValueId> inputs = evaluator.Inputs(value);
    if (inputs.empty() || (inputs.size() == 2 && !inputs[1].is_constant())) return false;
    value = inputs[0];
  }
  return value.is_constant() && !ir.IsUndefOrPoison(value);
}

bool SourceFinder::IsInReach(BlockId block) const {
  return reach_ == Reach::kCycles ? workspace_->IsInCycle(block) : workspace_->IsReachable(block);
}

void SourceFinder::FindStores() {
  const Body& body = workspace_->body();
  stores_.clear();
  for (BlockId block : body.blocks()) {
    if (!IsInReach(block)) continue;
    for (InstId inst : body.insts(block)) {
      if (body.opcode(inst) != Opcode::kStore) continue;
      const AccessView store(body, inst);
      const Type& type = workspace_->ir().types()[workspace_->ir().TypeOf(store.value())];
      if (!type.is_integer() || !store.is_simple() ||
          !MayBeConstant(workspace_->ir(), workspace_->evaluator(), store.value()))
        continue;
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
      !AccessView(ir.body(), load).is_simple()) {
    return;
  }
  if (reach_ == Reach::kOwnPhis && !FollowsStore(*workspace_, *aliasing_, load)) return;
  if (!has_stores_) FindStores();
  if (stores_.empty()) return;
  const internal::Cell cell = aliasing_->CellOf(load);
  const auto stores = std::ranges::equal_range(
      stores_, KeyOf(cell), {}, [](const Store& store) { return KeyOf(store.cell); });
  if (stores.empty()) return;
  uint32_t& loaded = stores.front().loaded;
  if (loaded == UINT32_MAX) {
    loaded = sources_.cells.size();
    sources_.cells.push_back({cell});
    for (const Store& store : stores) Push(store.value, true);
  }
  sources_.cells[loaded].loads.push_back(load);
}

void SourceFinder::Push(ValueId value, bool is_merged) {
  if (!value.is_inst() || seen_[value.inst()] > static_cast<uint8_t>(is_merged)) return;
  seen_[value.inst()] = 1 + static_cast<uint8_t>(is_merged);
  pending_.push_back({value.inst(), is_merged});
}

void SourceFinder::Visit(const Item& item) {
  const IrView& ir = workspace_->ir();
  const BlockId block = workspace_->BlockOf(item.inst);
  if (!IsInReach(block)) return;
  const Inst& inst = ir.body().inst(item.inst);
  if (inst.opcode == Opcode::kLoad) return VisitLoad(item.inst);
  if (inst.opcode == Opcode::kPhi) {
    if (reach_ == Reach::kOwnPhis &&
        (block != branch_ || workspace_->cycles().IsHeader(block.index()))) {
      seen_[item.inst] = 0;  // Its own block's branch may yet ask.
      return;
    }
    for (ValueId input : ir.body().operands(item.inst)) Push(input, true);
    return;
  }
  std::span<const ValueId> inputs = workspace_->evaluator().Inputs(item.inst);
  if (inst.type != kInt1Type && IsChoice(ir, item.inst)) {
    inputs = inputs.subspan(1);
    const auto may_be_constant = [&](ValueId arm) {
      return reach_ == Reach::kOwnPhis ? arm.is_constant()
                                       : MayBeConstant(ir, workspace_->evaluator(), arm);
    };
    // A branch in the entry block would leave the allocas after it in another.
    if (item.is_merged && block != kEntryBlock &&
        (inputs.empty() || std::ranges::any_of(inputs, may_be_constant))) {
      sources_.choices.push_back(item.inst);
    }
  } else if (inst.type != kInt1Type || inst.opcode == Opcode::kICmp) {
    if (inputs.size() == 2 && !inputs[0].is_constant() && !inputs[1].is_constant()) return;
  }
  for (ValueId input : inputs) Push(input, item.is_merged);
}

Sources SourceFinder::Find(Workspace& workspace, DataLayout* layout,
                           std::span<const BlockId> branches, Reach reach) {
  const Body& body = workspace.body();
  workspace_ = &workspace;
  aliasing_.reset();
  if (layout != nullptr) aliasing_.emplace(workspace.ir(), *layout);
  reach_ = reach;
  has_stores_ = false;
  seen_.Assign(body.inst_count());
  for (BlockId block : branches) {
    const bool is_switch = body.opcode(body.terminator(block)) == Opcode::kSwitch;
    branch_ = block;
    Push(internal::BranchCondition(body, block), is_switch && reach == Reach::kCycles);
    while (!pending_.empty()) {
      const Item item = pending_.back();
      pending_.pop_back();
      Visit(item);
    }
  }
  for (LoadedCell& cell : sources_.cells) std::ranges::sort(cell.loads);
  return std::exchange(sources_, {});
}

}  // namespace cfgkit::jump_threading
