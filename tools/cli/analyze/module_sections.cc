// The sections that show one function's part in an analysis of its whole module or program.

#include <vector>

#include "cfg/analysis/kernels.h"
#include "cfg/analysis/program_calls.h"
#include "tools/cli/analyze/sections.h"

namespace cfgkit::cli {

void ReportCallsOf(const Program& program, ProgramFunctionId id, Report& report) {
  const auto list = [&](const char* key, const char* key_of_ids,
                        const std::vector<ProgramFunctionId>& functions) {
    std::vector<Label> labels;
    labels.reserve(functions.size());
    for (const ProgramFunctionId each : functions) labels.push_back(program.LabelOf(each));
    report.Field(key, labels);
    if (program.module_count() > 1) report.IdsInJson(key_of_ids, functions);
  };
  const ProgramFunction& function = program.graph().function(id);
  report.OpenGroup("calls");
  list("callees", "callee_ids", function.callees);
  list("callers", "caller_ids", function.callers);
  report.Flag("calls_indirectly", function.calls_indirectly)
      .Flag("address_taken", function.is_address_taken)
      .Flag("recursive", function.is_recursive)
      .Close();
}

void ReportCalls(const Subject& subject, Report& report) {
  ReportCallsOf(subject.program, subject.function, report);
}

void ReportKernel(const Subject& subject, Report& report) {
  if (subject.kernel == nullptr) return;
  const Kernel& kernel = *subject.kernel;
  report.OpenGroup("kernel")
      .Word("mode", Spelling(kernel.mode))
      .Word("worker_loop", Spelling(kernel.worker_loop))
      .Field("environment", subject.LabelIfAny(kernel.environment))
      .Flag("has_unknown_regions", kernel.has_unknown_regions);
  report.OpenGroup("blocks")
      .Field("header", subject.LabelOf(kernel.header))
      .Field("user_code", subject.LabelIfAny(kernel.user_code))
      .Field("footers", subject.LabelsOf(kernel.footers))
      .Field("exits", subject.LabelsOf(kernel.exits))
      .Close();

  report.OpenList("regions");
  for (const ParallelRegion& region : kernel.regions) {
    if (region.body) {
      report.OpenRow("body", subject.LabelOf(region.body));
    } else {
      report.OpenRow("body", "(a pointer)");
    }
    report.Field("wrapper", subject.LabelIfAny(region.wrapper))
        .Flag("nested", region.nested)
        .Close();
  }
  report.Close();

  report.OpenList("problems");
  for (const KernelProblem& problem : kernel.problems) {
    report.OpenRow("problem", Describe(problem.kind))
        .Field("block", subject.LabelIfAny(problem.block))
        .Close();
  }
  report.Close();
  report.Close();
}

}  // namespace cfgkit::cli
