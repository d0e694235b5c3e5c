#include "passes/jump_threading/machine_remarks.h"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/local_names.h"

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
    branches_.push_back({block, body.opcode(body.terminator(block)) == Opcode::kSwitch,
                         cycles.innermost(block.index()) != kNoCycle});
  }
}

const std::string& MachineRemarks::NameOf(const Body& body, BlockId block) const {
  while (block.index() >= names_.size()) block = body.copied_from(block);
  return names_[block];
}

std::string MachineRemarks::DescribePaths(const IrView& ir, const Machine& machine) const {
  std::set<std::string> states;
  std::set<std::string> paths;
  std::string list;
  for (const Machine::Assignment& assignment : machine.assignments) {
    const std::string state = Spell(ir, assignment.value);
    const std::string path = absl::StrCat(state, " from ", NameOf(ir.body(), assignment.block));
    states.insert(state);
    if (!paths.insert(path).second || paths.size() > kMostPathsShown) continue;
    absl::StrAppend(&list, list.empty() ? "" : ", ", path);
  }
  return absl::StrCat(Counted(states.size(), "state"), " on ", Counted(paths.size(), "path"), " (",
                      list, paths.size() > kMostPathsShown ? ", ...)" : ")");
}

std::string MachineRemarks::Describe(const Body& body, const Verdict& verdict) const {
  using enum Verdict::Kind;
  const std::string cost = absl::StrCat("cost ", verdict.growth, ", limit ", verdict.allowance);
  switch (verdict.kind) {
    case kThreaded:
      if (verdict.ways_left_out == 0) return "threaded, " + cost;
      return absl::StrCat("threaded for the best ", verdict.ways, " of ",
                          verdict.ways + verdict.ways_left_out, " edges, ", cost);
    case kDeferred:
      return "left: too many other machines share its blocks";
    case kNothingKnown:
      return "left: no path brings a known state to it";
    case kObstacle:
      return absl::StrCat("left: ", NameOf(body, verdict.obstacle),
                          " cannot be copied: ", Explain(verdict.pin));
    case kTooCostly:
      return "left: it would copy too much for the dispatches saved, " + cost;
    case kOverGrowthBudget:
      return absl::StrCat("left: its cost of ", verdict.growth, " is over the function's budget");
    case kOverStepBudget:
      return "left: it has too many combinations of block and state to explore";
    case kIrreducible:
      break;
  }
  return "left: it would make an irreducible loop, which on this target takes <irreducible>";
}

// Speaks of each switch of the machine, or else of its first branch.
void MachineRemarks::Note(const IrView& ir, const Machine& machine, const Verdict& verdict) {
  const std::string message = Describe(ir.body(), verdict) + "; " + DescribePaths(ir, machine);
  bool is_told = false;
  for (BlockId block : machine.branches) {
    const auto found = index_of_.find(ir.body().terminator(block));
    if (found == index_of_.end()) continue;
    Branch& branch = branches_[found->second];
    if (std::exchange(is_told, true) && !branch.is_switch) continue;
    if (verdict.kind == Verdict::Kind::kThreaded) {
      successes_.emplace_back(found->second, message);
    } else if (branch.message.empty() || (branch.is_waiting && !branch.is_threaded)) {
      branch.message = message;
      branch.is_waiting = verdict.kind == Verdict::Kind::kDeferred;
    }
  }
}

void MachineRemarks::Commit() {
  for (auto& [index, message] : successes_) {
    Branch& branch = branches_[index];
    if (!std::exchange(branch.is_threaded, true)) branch.message = std::move(message);
  }
  successes_.clear();
}

void MachineRemarks::Report(const std::string& otherwise, PassReport& report) const {
  for (const Branch& branch : branches_) {
    if (!branch.is_switch && branch.message.empty()) continue;
    const std::string reason = branch.is_in_cycle ? otherwise : "it is not in a loop";
    report.Add(branch.is_threaded ? Remark::Kind::kApplied : Remark::Kind::kMissed, function_,
               absl::StrCat(branch.is_switch ? "switch in " : "branch in ", names_[branch.block],
                            " ", branch.message.empty() ? "left: " + reason : branch.message));
  }
}

}  // namespace cfgkit::jump_threading
