// What `cfgtool analyze` can say about a function.

#ifndef TOOLS_CLI_ANALYZE_SECTIONS_H_
#define TOOLS_CLI_ANALYZE_SECTIONS_H_

#include <algorithm>
#include <optional>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"
#include "tools/cli/analyze/program.h"
#include "tools/cli/analyze/report.h"

namespace cfgkit::cli {

// The function being described.
struct Subject {
  Label LabelOf(GlobalId global) const {
    const ProgramFunctionId id =
        program.graph().Resolve(program.graph().function(function).module, global);
    return id ? program.LabelOf(id) : Label{"@", global_names[global]};
  }
  Label LabelOf(BlockId block) const { return {"%", local_names[block]}; }
  Label LabelOf(Node node) const { return LabelOf(BlockId(node)); }
  // An argument, or an instruction with a result.
  Label LabelOf(ValueId value) const {
    return {"%", value.is_inst() ? local_names[value.inst()] : local_names.argument(value.index())};
  }

  template <typename Id>
  std::optional<Label> LabelIfAny(Id id) const {
    return id ? std::optional(LabelOf(id)) : std::nullopt;
  }
  template <typename Range>
  std::vector<Label> LabelsOf(const Range& range) const {
    std::vector<Label> labels;
    for (const auto id : range) labels.push_back(LabelOf(id));
    return labels;
  }

  IrView ir;
  const Graph& graph;
  const GlobalNames& global_names;
  const LocalNames& local_names;
  GpuTarget target;
  const Program& program;
  ProgramFunctionId function;
  const Kernel* kernel;  // Null unless kernels are to be shown, and the function is one.
};

using Section = void(const Subject& subject, Report& report);
using Sections = std::vector<Section*>;

inline bool Has(const Sections& sections, Section* section) {
  return std::find(sections.begin(), sections.end(), section) != sections.end();
}

// These leave out the blocks that the entry cannot reach.
Section ReportDominators;
Section ReportPostDominators;
Section ReportFrontiers;
Section ReportControlDependences;
Section ReportCycles;
Section ReportRegions;

Section ReportSizes;
Section ReportUniformity;

Section ReportCalls;
Section ReportKernel;

// The same as `ReportCalls`, which needs no body.
void ReportCallsOf(const Program& program, ProgramFunctionId id, Report& report);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_SECTIONS_H_
