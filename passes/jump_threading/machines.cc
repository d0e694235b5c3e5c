#include "passes/jump_threading/machines.h"

#include <algorithm>
#include <functional>
#include <optional>

#include "cfg/ir/inst_views.h"
#include "passes/jump_threading/guesses.h"
#include "passes/jump_threading/sources.h"

namespace cfgkit::jump_threading {

uint32_t MachineFinder::Root(uint32_t label) {
  while (webs_[label].merged_into != label) {
    label = webs_[label].merged_into = webs_[webs_[label].merged_into].merged_into;
  }
  return label;
}

// A value that comes from no other joins a web only as what a load has found in the state's cell.
void MachineFinder::Join(ValueId value, uint32_t label, bool may_be_opaque) {
  if (!value.is_inst() ||
      !workspace_->cycles().Contains(webs_[label].cycle, workspace_->BlockOf(value).index()))
    return;
  const InstId inst = value.inst();
  const Opcode opcode = workspace_->body().opcode(inst);
  if (opcode != Opcode::kPhi && !(opcode == Opcode::kLoad && may_be_opaque)) {
    const std::span<const ValueId> inputs = workspace_->evaluator().Inputs(value);
    if (inputs.empty() || opcode == Opcode::kICmp || opcode == Opcode::kFCmp) return;
    if (inputs.size() == 2 && std::ranges::none_of(inputs, &ValueId::is_constant)) return;
  }
  if (labels_[inst] == kNone) {
    labels_[inst] = label;
    members_.push_back(inst);
  } else {
    webs_[Root(labels_[inst])].merged_into = Root(label);
  }
}

void MachineFinder::Spread(InstId member, uint32_t label) {
  const Body& body = workspace_->body();
  if (!workspace_->IsPhi(member)) {
    const size_t skipped = body.opcode(member) == Opcode::kSelect ? 1 : 0;
    for (ValueId input : workspace_->evaluator().Inputs(member).subspan(skipped)) {
      Join(input, label, false);
    }
    return;
  }
  const CycleNest& cycles = workspace_->cycles();
  const BlockId block = workspace_->BlockOf(member);
  const Cycle cycle = cycles.innermost(block.index());
  webs_[label].is_carried |= cycles.IsEntry(cycle, block.index());
  for (EdgeId edge : body.in_edges(block)) {
    const ValueId input = body.phi_input(member, edge);
    webs_[label].is_assigned |= input.is_constant() && !workspace_->ir().IsUndefOrPoison(input) &&
                                cycles.Contains(cycle, body.edge(edge).from.index());
    Join(input, label, workspace_->IsShadow(member));
  }
}

void MachineFinder::AddTest(const Test& test) {
  const auto label = static_cast<uint32_t>(webs_.size());
  webs_.push_back({label, outermost_[workspace_->cycles().innermost(test.branch.index())]});
  size_t next = members_.size();
  Join(test.value, label, true);
  for (; next < members_.size(); ++next) Spread(members_[next], label);
  if (labels_[test.value] == kNone || Root(labels_[test.value]) != Root(label)) return;
  const Body& body = workspace_->body();
  webs_[label].has_switch = body.opcode(body.terminator(test.branch)) != Opcode::kBr;
  tests_.push_back(test);
}

// Looks through logic and compares with constants for the integers that a condition tests.
void MachineFinder::FindTests(BlockId branch, ValueId condition, int depth) {
  if (!condition.is_inst() || depth == 0) return;
  const IrView& ir = workspace_->ir();
  const Inst& inst = ir.body().inst(condition.inst());
  const std::span<const ValueId> operands = ir.body().operands(condition.inst());
  if (inst.opcode == Opcode::kICmp) {
    const size_t side = operands[0].is_constant() ? 1 : 0;
    if (!operands[side].is_inst() || !ir.AsInteger(operands[1 - side])) return;
    const bool is_equality = inst.predicate() <= Predicate::kNe;
    AddTest({branch, operands[side].inst(), is_equality ? operands[1 - side] : ValueId()});
  } else if (inst.type == kInt1Type && (IsBinary(inst.opcode) || inst.opcode == Opcode::kSelect ||
                                        inst.opcode == Opcode::kFreeze)) {
    for (ValueId operand : operands) FindTests(branch, operand, depth - 1);
  } else {
    AddTest({branch, condition.inst()});
  }
}

void MachineFinder::Enclose(Machine& machine, BlockId block) const {
  const CycleNest& cycles = workspace_->cycles();
  while (!cycles.Contains(machine.cycle, block.index()))
    machine.cycle = cycles.parent(machine.cycle);
}

void MachineFinder::AddBranch(const Test& test) {
  const IrView& ir = workspace_->ir();
  Web& web = webs_[labels_[test.value]];
  if (!web.is_assigned || (!web.is_carried && !web.has_switch)) return;
  if (web.machine == kNone) {
    web.machine = machines_.size();
    Machine& machine = machines_.emplace_back();
    machine.label = labels_[test.value];
    machine.cycle = workspace_->cycles().innermost(test.branch.index());
  }
  Machine& machine = machines_[web.machine];
  Enclose(machine, test.branch);
  if (machine.branches.empty() || machine.branches.back() != test.branch) {
    machine.branches.push_back(test.branch);
  }
  const bool is_switch = ir.body().opcode(ir.body().terminator(test.branch)) == Opcode::kSwitch;
  for (ValueId value :
       is_switch ? SwitchView(ir.body(), test.branch).case_values() : std::span(&test.bound, 1)) {
    if (const std::optional<uint64_t> number = ir.AsInteger(value))
      machine.cases.push_back(*number);
  }
}

void MachineFinder::AddMember(InstId member) {
  const Body& body = workspace_->body();
  if (webs_[labels_[member]].machine == kNone) return;
  Machine& machine = machines_[webs_[labels_[member]].machine];
  machine.counts |= body.opcode(member) == Opcode::kAdd || body.opcode(member) == Opcode::kSub;
  if (!workspace_->IsPhi(member)) return;
  machine.is_guessed |= workspace_->TollOf(member) == kGuessToll;
  Enclose(machine, workspace_->BlockOf(member));
  for (EdgeId edge : body.in_edges(workspace_->BlockOf(member))) {
    const ValueId input = body.phi_input(member, edge);
    if (input.is_inst() && IsChoice(workspace_->ir(), input.inst()) &&
        !IsGuess(body, input.inst())) {
      machine.choosers.push_back(body.edge(edge).from);
    }
    if (!input.is_constant() || workspace_->ir().IsUndefOrPoison(input)) continue;
    machine.assignments.push_back({input, body.edge(edge).from});
  }
}

bool MachineFinder::IsCounter(const Machine& machine) const {
  const bool tells_states_apart =
      !machine.cases.empty() && machine.cases.front() != machine.cases.back();
  return machine.counts && !tells_states_apart && !webs_[machine.label].has_switch;
}

std::span<const Machine> MachineFinder::Find(Workspace& workspace,
                                             std::span<const BlockId> branches) {
  const Body& body = workspace.body();
  workspace_ = &workspace;
  for (InstId member : members_) labels_[member] = kNone;
  labels_.Grow(body.inst_count(), kNone);
  members_.clear();
  webs_.clear();
  tests_.clear();
  machines_.clear();
  outermost_.clear();
  for (Cycle cycle = 0; cycle < workspace.cycles().size(); ++cycle) {
    outermost_.push_back(workspace.cycles().parent(cycle) == kNoCycle ? cycle : outermost_.back());
  }
  for (BlockId branch : branches) {
    FindTests(branch, internal::BranchCondition(body, branch), internal::Evaluator::kDepth);
  }
  for (uint32_t label = 0; label < webs_.size(); ++label) {
    Web& root = webs_[Root(label)];
    root.is_assigned |= webs_[label].is_assigned;
    root.is_carried |= webs_[label].is_carried;
    root.has_switch |= webs_[label].has_switch;
  }
  for (InstId member : members_) labels_[member] = Root(labels_[member]);
  for (const Test& test : tests_) AddBranch(test);
  if (machines_.empty()) return {};
  for (InstId member : members_) AddMember(member);

  const auto width = [&](BlockId branch) { return body.out_edges(branch).size(); };
  for (Machine& machine : machines_) {
    std::ranges::stable_sort(machine.branches, std::greater(), width);
    std::ranges::sort(machine.cases);
  }
  std::erase_if(machines_, [&](const Machine& machine) { return IsCounter(machine); });
  std::ranges::stable_sort(machines_, std::greater(),
                           [&](const Machine& machine) { return width(machine.branches.front()); });
  return machines_;
}

}  // namespace cfgkit::jump_threading
