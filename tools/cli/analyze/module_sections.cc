// The sections that show one function's part in an analysis of the whole module.

#include "cfg/analysis/calls.h"
#include "cfg/analysis/kernels.h"
#include "tools/cli/analyze/sections.h"

namespace cfgkit::cli {

void ReportCalls(const Subject& subject, Report& report) {
  const CallGraph& calls = *subject.calls;
  const GlobalId function = subject.ir.body().function();
  report.OpenGroup("calls")
      .Field("callees", subject.LabelsOf(calls.callees(function)))
      .Field("callers", subject.LabelsOf(calls.callers(function)))
      .Flag("calls_indirectly", calls.calls_indirectly(function))
      .Flag("address_taken", calls.is_address_taken(function))
      .Flag("recursive", calls.is_recursive(function))
      .Close();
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
