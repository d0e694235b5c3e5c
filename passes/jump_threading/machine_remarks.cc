#include "passes/jump_threading/machine_remarks.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/local_names.h"
#include "passes/jump_threading/guesses.h"
#include "passes/jump_threading/leftovers.h"

namespace cfgkit::jump_threading {
namespace {

constexpr size_t kMostPathsShown = 64;

std::string Counted(size_t count, const char* noun) {
  return absl::StrCat(count, " ", noun, count == 1 ? "" : "s");
}

std::string Spell(const IrView& ir, ValueId constant) {
  const std::optional<uint64_t> number = ir.AsInteger(constant);
  if (!number) return "a constant";
  const uint32_t bits = ir.types()[ir.TypeOf(constant)].bits;
  return bits > 1 && bits <= 64 ? absl::StrCat(SignExtend(*number, bits)) : absl::StrCat(*number);
}

std::string Listed(const std::vector<std::string>& items) {
  std::set<std::string> seen;
  std::string list;
  for (const std::string& item : items) {
    if (!seen.insert(item).second) continue;
    if (seen.size() > kMostPathsShown) return list + ", ...";
    absl::StrAppend(&list, list.empty() ? "" : ", ", item);
  }
  return list;
}

const char* Explain(Pin pin) {
  switch (pin) {
    case Pin::kConvergence:
      return "it holds a convergent call, or comes before one";
    case Pin::kUnclonable:
      return "it holds a noduplicate call, token, alloca, callbr or resource handle";
    default:
      return "it is entered by its address or by unwinding";
  }
}

}  // namespace

MachineRemarks::MachineRemarks(const IrView& ir)
    : function_(ir.body().function()), names_(ir.body().block_count()) {
  const Body& body = ir.body();
  const LocalNames names(ir.module(), body);
  const CycleNest cycles(FlowGraph(body));
  for (BlockId block : body.blocks()) {
    names_[block] = names[block].Spell("%");
    if (!internal::BranchCondition(body, block)) continue;
    index_of_[body.terminator(block)] = branches_.size();
    branches_.push_back({block, body.terminator(block),
                         body.opcode(body.terminator(block)) == Opcode::kSwitch,
                         cycles.innermost(block.index()) != kNoCycle});
  }
}

const std::string& MachineRemarks::NameOf(const Body& body, BlockId block) const {
  while (block.index() >= names_.size()) block = body.copied_from(block);
  return names_[block];
}

std::string MachineRemarks::DescribePaths(const IrView& ir, const Machine& machine) const {
  std::set<std::string> states;
  std::vector<std::string> paths;
  for (const Machine::Assignment& assignment : machine.assignments) {
    const std::string state = Spell(ir, assignment.value);
    states.insert(state);
    paths.push_back(absl::StrCat(state, " from ", NameOf(ir.body(), assignment.block)));
  }
  const size_t count = std::set<std::string>(paths.begin(), paths.end()).size();
  return absl::StrCat("; ", Counted(states.size(), "state"), " on ", Counted(count, "path"), " (",
                      Listed(paths), ")");
}

std::string MachineRemarks::DescribeLeftovers(const Workspace& workspace, const Machine& machine,
                                              BlockId branch, const Verdict& verdict,
                                              const Planner& planner) const {
  const Body& body = workspace.body();
  const Restraints& restraints = planner.restraints();
  std::vector<EdgeId> edges = FindLeftovers(body, planner.plans().back(), branch);
  if (edges.empty()) return "";
  edges.insert(edges.end(), restraints.cut.begin(), restraints.cut.end());
  std::ranges::sort(edges);
  const std::vector<EdgeId> unknown = FindLeftovers(body, planner.whole_plan(), branch);
  IdMap<BlockId, ValueId> assigned(body.block_count());
  for (const Machine::Assignment& each : machine.assignments) assigned[each.block] = each.value;
  IdMap<BlockId, uint8_t> is_chooser(body.block_count());
  for (BlockId block : machine.choosers) is_chooser[block] = 1;

  enum Reason : uint8_t { kUnknown, kSelected, kMisguessed, kTangling, kCostly, kReasonCount };
  const std::string reasons[kReasonCount] = {
      verdict.obstacle ? "is unknown, or " + DescribeObstacle(body, verdict) : "is unknown",
      "is left to a select", "is not as guessed", "would make a loop irreducible",
      "is not worth the copies"};
  const auto reason_for = [&](EdgeId edge) {
    if (!std::ranges::binary_search(unknown, edge)) {
      if (restraints.cut.contains(edge)) return kTangling;
      if (!restraints.refused.empty() || !restraints.exits.empty()) return kCostly;
    }
    for (InstId phi : body.phis(body.edge(edge).to)) {
      if (workspace.TollOf(phi) == kGuessToll) return kMisguessed;
    }
    return is_chooser[body.edge(edge).from] != 0 ? kSelected : kUnknown;
  };
  std::vector<std::string> paths[kReasonCount];
  for (EdgeId edge : edges) {
    const Reason reason = reason_for(edge);
    const BlockId from = body.edge(edge).from;
    const bool is_named = reason >= kTangling && assigned[from] && body.out_edges(from).size() == 1;
    paths[reason].push_back(absl::StrCat(
        is_named ? Spell(workspace.ir(), assigned[from]) + " " : "", "from ", NameOf(body, from)));
  }
  std::string text;
  for (size_t reason = 0; reason < std::size(paths); ++reason) {
    if (paths[reason].empty()) continue;
    absl::StrAppend(&text, text.empty() ? "; still dispatched where the state " : ", where it ",
                    reasons[reason], " (", Listed(paths[reason]), ")");
  }
  return text;
}

std::string MachineRemarks::DescribeObstacle(const Body& body, const Verdict& verdict) const {
  return absl::StrCat(NameOf(body, verdict.obstacle), " cannot be copied: ", Explain(verdict.pin));
}

std::string MachineRemarks::ReasonFor(const Body& body, const Verdict& verdict) const {
  using enum Verdict::Kind;
  switch (verdict.kind) {
    case kThreaded:
    case kDeferred:
      break;
    case kNothingKnown:
      return "no path brings a known state to it";
    case kObstacle:
      return DescribeObstacle(body, verdict);
    case kNoGain:
      if (verdict.gain <= 0) return "the branches to be added would cost all that it saves";
      return absl::StrCat("it would save under ", static_cast<int>(verdict.gain * 100) + 1,
                          "% of what its loop runs, at a cost of ", verdict.growth);
    case kTooCostly:
      return absl::StrCat("it would copy too much for the dispatches saved, cost ", verdict.growth,
                          ", limit ", verdict.allowance);
    case kOverGrowthBudget:
      return absl::StrCat("its cost of ", verdict.growth, " is over the function's budget");
    case kOverStepBudget:
      return "exploring its states would pass the function's limit on work";
    case kIrreducible:
      return "it would make an irreducible loop, which on this target takes <irreducible>";
  }
  return "";
}

void MachineRemarks::StartRequests() {
  for (Branch& branch : branches_) {
    branch.is_waiting = false;
    branch.success.reset();
  }
}

// Speaks of each switch of the machine, or else of its first branch.
void MachineRemarks::Note(const Workspace& workspace, const Machine& machine,
                          const Verdict& verdict, const Planner& planner) {
  const IrView& ir = workspace.ir();
  const std::string paths = DescribePaths(ir, machine);
  bool is_told = false;
  for (BlockId block : machine.branches) {
    const auto found = index_of_.find(ir.body().terminator(block));
    if (found == index_of_.end()) continue;
    Branch& branch = branches_[found->second];
    if (std::exchange(is_told, true) && !branch.is_switch) continue;
    if (verdict.kind == Verdict::Kind::kDeferred) {
      branch.is_waiting = true;
      continue;
    }
    Outcome outcome = {ReasonFor(ir.body(), verdict), verdict.growth, verdict.allowance, paths};
    if (outcome.reason.empty() && branch.is_switch && !Decides(planner.plans().back(), block)) {
      outcome.reason = Decides(planner.whole_plan(), block)
                           ? "only other branches on its state are worth threading"
                           : "no path brings a known state to it";
    }
    if (outcome.reason.empty()) {
      outcome.leftovers = DescribeLeftovers(workspace, machine, block, verdict, planner);
      branch.success = std::move(outcome);
    } else if (!branch.outcome) {
      branch.outcome = std::move(outcome);
    }
  }
}

void MachineRemarks::Commit() {
  for (Branch& branch : branches_) {
    if (!branch.success) continue;
    if (branch.outcome && branch.outcome->reason.empty()) {
      branch.success->cost += branch.outcome->cost;
      branch.success->limit += branch.outcome->limit;
      branch.success->paths = branch.outcome->paths;
    }
    branch.outcome = std::exchange(branch.success, std::nullopt);
  }
}

void MachineRemarks::Report(const Body& body, const std::string& otherwise,
                            PassReport& report) const {
  IdMap<InstId, uint8_t> remains(body.inst_count());
  for (BlockId block : body.blocks()) remains[body.terminator(block)] = 1;
  for (const Branch& branch : branches_) {
    if (!branch.is_switch && !branch.outcome && !branch.is_waiting) continue;
    const std::optional<Outcome>& outcome = branch.outcome;
    std::string text;
    if (outcome && outcome->reason.empty()) {
      text = absl::StrCat("threaded, cost ", outcome->cost, ", limit ", outcome->limit,
                          outcome->paths, outcome->leftovers);
    } else if (remains[branch.terminator] == 0) {
      text = "removed in threading another branch";
    } else if (outcome) {
      text = "left: " + outcome->reason + outcome->paths;
    } else if (branch.is_waiting) {
      text = "left: the machines that share its blocks took all the rounds";
    } else {
      text = "left: " + (branch.is_in_cycle ? otherwise : "it is not in a loop");
    }
    report.Add(text.starts_with("left") ? Remark::Kind::kMissed : Remark::Kind::kApplied, function_,
               absl::StrCat(branch.is_switch ? "switch in " : "branch in ", names_[branch.block],
                            " ", text));
  }
}

}  // namespace cfgkit::jump_threading
