// cfgtool analyze

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/calls.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/local_names.h"
#include "cfg/support/status_macros.h"
#include "cfg/support/suggest.h"
#include "tools/cli/analyze/report.h"
#include "tools/cli/analyze/sections.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"
#include "tools/cli/output.h"
#include "tools/cli/selection.h"

namespace cfgkit::cli {
namespace {

struct Analysis {
  std::string_view name;
  Section* section;
};

constexpr Analysis kAnalyses[] = {
    {"dom", ReportDominators},     {"postdom", ReportPostDominators},
    {"frontier", ReportFrontiers}, {"control-deps", ReportControlDependences},
    {"cycles", ReportCycles},      {"regions", ReportRegions},
    {"calls", ReportCalls},        {"uniformity", ReportUniformity},
    {"kernels", ReportKernel},
};

using Sections = std::vector<Section*>;

bool Has(const Sections& sections, Section* section) {
  return std::ranges::count(sections, section) > 0;
}

// Each once, in the order in which they are first named.
absl::StatusOr<Sections> ChooseSections(const std::vector<std::string>& shown) {
  std::vector<std::string_view> names;
  Sections sections;
  for (const Analysis& analysis : kAnalyses) {
    names.push_back(analysis.name);
    if (shown.empty()) sections.push_back(analysis.section);
  }
  for (const std::string& name : shown) {
    const Analysis* analysis = std::ranges::find(kAnalyses, name, &Analysis::name);
    if (analysis == std::end(kAnalyses)) {
      return UsageError("unknown analysis '" + name + "'" + internal::DidYouMean(name, names) +
                        "\nSee `cfgtool analyze --help`.");
    }
    if (!Has(sections, analysis->section)) sections.push_back(analysis->section);
  }
  return sections;
}

absl::Status Analyze(const Module& module, const Sections& sections, const Flags& flags,
                     Console& console, Output& output) {
  CFGKIT_ASSIGN_OR_RETURN(std::vector<GlobalId> functions, SelectedFunctions(module, flags));
  std::optional<CallGraph> calls;
  if (Has(sections, ReportCalls)) {
    CFGKIT_ASSIGN_OR_RETURN(calls, CallGraph::Build(module));
  }
  std::vector<Kernel> kernels;
  if (Has(sections, ReportKernel)) {
    CFGKIT_ASSIGN_OR_RETURN(kernels, FindKernels(module));
  }
  std::map<GlobalId, const Kernel*> kernel_of;
  for (const Kernel& kernel : kernels) kernel_of[kernel.function] = &kernel;
  if (sections == Sections{ReportKernel}) {
    std::erase_if(functions, [&](GlobalId function) { return !kernel_of.contains(function); });
    if (functions.empty()) console.Warn("no OpenMP kernel was found");
  }

  const GpuTarget target = flags.gpu.empty() ? GpuTargetOf(module) : GpuTargetNamed(flags.gpu);
  const GlobalNames global_names(module);
  LocalNames local_names;
  Graph graph;
  BodyLoader loader(module);
  Report report(flags.json);
  for (const GlobalId function : functions) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    BuildFlowGraph(*body, graph);
    local_names.Compute(module, *body);
    const Subject subject = {.ir = IrView(module, *body),
                             .graph = graph,
                             .global_names = global_names,
                             .local_names = local_names,
                             .target = target,
                             .calls = calls ? &*calls : nullptr,
                             .kernel = kernel_of[function]};
    report.OpenRow("name", subject.LabelOf(function));
    for (Section* section : sections) section(subject, report);
    report.Close();
    CFGKIT_RETURN_IF_ERROR(output.Write(report.Take()));
  }
  return output.Write(report.Finish());
}

}  // namespace

absl::Status RunAnalyze(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Sections sections, ChooseSections(flags.show));
  // These two read every body, so all must be verified even if one is shown.
  const bool needs_all =
      flags.function && (Has(sections, ReportCalls) || Has(sections, ReportKernel));
  return WithVerifiedModule(
      flags, console, needs_all ? Bodies::kLoaded : Bodies::kLazy, [&](const Module& module) {
        return Output::With(flags.output, console, [&](Output& output) {
          return console.Phase("analyze",
                               [&] { return Analyze(module, sections, flags, console, output); });
        });
      });
}

}  // namespace cfgkit::cli
