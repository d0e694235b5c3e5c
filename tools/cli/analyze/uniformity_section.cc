// The section that says which values, branches and cycles diverge, and why.

#include <cstdint>
#include <string>
#include <vector>

#include "cfg/analysis/uniformity.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/body.h"
#include "cfg/ir/opcodes.h"
#include "tools/cli/analyze/sections.h"

namespace cfgkit::cli {
namespace {

using Kind = DivergenceCause::Kind;

class UniformityReporter {
 public:
  UniformityReporter(const Subject& subject, Report& report)
      : subject_(subject),
        body_(subject.ir.body()),
        report_(report),
        uniformity_(subject.ir, {.target = subject.target}),
        origins_(body_.inst_count()) {}

  void Run() {
    report_.OpenGroup("uniformity").Word("target", Spelling(subject_.target));
    ListBranches();
    ListCycles();
    ListValues();
    report_.Close();
  }

 private:
  void ListBranches() {
    report_.OpenList("branches");
    for (const BlockId block : body_.blocks()) {
      if (body_.out_edges(block).size() < 2) continue;
      const bool uniform = uniformity_.IsUniformBranch(block);
      report_.OpenRow("block", subject_.LabelOf(block)).Choice("uniform", uniform, "divergent");
      if (!uniform) report_.Phrase("why", WhyBranchDiverges(body_.terminator(block)));
      report_.Close();
    }
    report_.Close();
  }

  void ListCycles() {
    const CycleNest& cycles = uniformity_.cycles();
    report_.OpenList("cycles");
    for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
      report_.OpenRow("header", subject_.LabelOf(cycles.header(cycle)))
          .Choice("divergent_exit", uniformity_.HasDivergentExit(cycle), "uniform exit")
          .Flag("divergent_entry", uniformity_.HasDivergentEntry(cycle))
          .Close();
    }
    report_.Close();
  }

  void ListValues() {
    report_.OpenList("values");
    for (uint32_t position = 0; position < subject_.ir.function_type().members.size(); ++position) {
      AddValue(ValueId::Argument(position));
    }
    for (const BlockId block : body_.blocks()) {
      for (const InstId inst : body_.insts(block)) {
        if (body_.inst(inst).has_result()) AddValue(inst);
      }
    }
    report_.Close();
  }

  void AddValue(ValueId value) {
    const bool uniform = uniformity_.IsUniform(value);
    report_.OpenRow("value", subject_.LabelOf(value)).Choice("uniform", uniform, "divergent");
    if (!uniform) report_.Phrase("why", "it " + LastStep(value));
    report_.Close();
  }

  // Passes over the values in between, which only hand divergence on.
  std::string WhyBranchDiverges(InstId terminator) {
    const DivergenceCause cause = uniformity_.cause(terminator);
    if (cause.kind != Kind::kOperand) return "it " + LastStep(terminator);
    const ValueId origin = OriginOf(cause.operand);
    return Spell(cause.operand) +
           (origin == cause.operand ? " " : " depends on " + Spell(origin) + ", which ") +
           LastStep(origin);
  }

  // The first value on the chain of causes that is not divergent through an operand.
  ValueId OriginOf(ValueId value) {
    std::vector<InstId> chain;
    while (uniformity_.cause(value).kind == Kind::kOperand) {
      const InstId inst = chain.emplace_back(value.inst());
      value = origins_[inst] ? origins_[inst] : uniformity_.cause(inst).operand;
    }
    for (const InstId inst : chain) origins_[inst] = value;
    return value;
  }

  // A predicate for a sentence about the value.
  std::string LastStep(ValueId value) const {
    const DivergenceCause cause = uniformity_.cause(value);
    const std::string branch =
        cause.branch ? "the divergent branch in " + subject_.LabelOf(cause.branch).Spell() : "";
    switch (cause.kind) {
      case Kind::kOperand:
        return "uses " + Spell(cause.operand);
      case Kind::kJoin:
        return "joins the paths from " + branch;
      case Kind::kCycleExit:
        return "takes " + Spell(cause.operand) + " out of a cycle that lanes leave apart after " +
               branch;
      case Kind::kIrreducibleCycle:
        return "is in a cycle that lanes enter at different blocks after " + branch;
      default:
        return "is a source of divergence (" + DescribeSource(value) + ")";
    }
  }

  std::string DescribeSource(ValueId value) const {
    if (value.is_argument()) return "argument";
    const Opcode opcode = body_.opcode(value.inst());
    const GlobalId callee = IsCall(opcode) ? subject_.ir.CalledFunction(value.inst()) : GlobalId();
    return std::string(InfoOf(opcode).spelling) +
           (callee ? " " + subject_.LabelOf(callee).Spell() : "");
  }

  std::string Spell(ValueId value) const { return subject_.LabelOf(value).Spell(); }

  const Subject& subject_;
  const Body& body_;
  Report& report_;
  const Uniformity uniformity_;
  IdMap<InstId, ValueId> origins_;
};

}  // namespace

void ReportUniformity(const Subject& subject, Report& report) {
  UniformityReporter(subject, report).Run();
}

}  // namespace cfgkit::cli
