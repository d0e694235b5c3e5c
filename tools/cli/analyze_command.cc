// cfgtool analyze

#include <algorithm>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/support/status_macros.h"
#include "cfg/support/suggest.h"
#include "tools/cli/analyze/call_graph_dot.h"
#include "tools/cli/analyze/function_choice.h"
#include "tools/cli/analyze/program.h"
#include "tools/cli/analyze/program_files.h"
#include "tools/cli/analyze/program_report.h"
#include "tools/cli/analyze/sections.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"
#include "tools/cli/output.h"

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
    {"kernels", ReportKernel},     {"sizes", ReportSizes},
};

// Each once, in the order in which they are first named. A flag that asks a question of its own
// takes the place of the default.
absl::StatusOr<Sections> ChooseSections(const Flags& flags) {
  std::vector<std::string_view> names;
  Sections sections;
  const bool shows_all =
      flags.show.empty() && flags.sort.empty() && !flags.path_to && !WantsDot(flags);
  for (const Analysis& analysis : kAnalyses) {
    names.push_back(analysis.name);
    if (shows_all) sections.push_back(analysis.section);
  }
  for (const std::string& name : flags.show) {
    const Analysis* analysis = std::ranges::find(kAnalyses, name, &Analysis::name);
    if (analysis == std::end(kAnalyses)) {
      const std::string hint =
          internal::DidYouMean(name == "loops" || name == "loop" ? "cycles" : name, names);
      return UsageError(
          absl::StrCat("unknown analysis '", name, "'", hint, "\nSee `cfgtool analyze --help`."));
    }
    if (!Has(sections, analysis->section)) sections.push_back(analysis->section);
  }
  if (!flags.sort.empty() && !Has(sections, ReportSizes)) sections.push_back(ReportSizes);
  if (WantsDot(flags) && sections.empty()) sections.push_back(ReportCalls);
  return sections;
}

absl::Status CheckAnalyzeFlags(const Sections& sections, const Flags& flags) {
  if (flags.path_to && !flags.reachable_from) {
    return UsageError("--path-to needs --reachable-from, where the path starts");
  }
  if (flags.path_to && (flags.function || !flags.sort.empty())) {
    return UsageError("a path is shown whole and in order, without --function or --sort");
  }
  if (WantsDot(flags) && (flags.json || sections != Sections{ReportCalls})) {
    return UsageError("DOT holds the call graph alone, without --json, --sort or other analyses");
  }
  return absl::OkStatus();
}

absl::Status Analyze(std::span<const ProgramModule> modules, Module* only_module,
                     const Sections& sections, const Flags& flags, Console& console) {
  Program program(modules, only_module, flags, console);
  CFGKIT_RETURN_IF_ERROR(program.Link(Has(sections, ReportCalls) || flags.reachable_from));
  std::vector<ProgramFunctionId> functions;
  CFGKIT_RETURN_IF_ERROR(ChooseFunctions(program, flags, functions));
  return Output::With(flags.output, console, [&](Output& output) {
    if (WantsDot(flags)) {
      return output.Write(CallGraphDot(program, functions, flags.path_to.has_value()));
    }
    return WriteReport(program, functions, sections, flags, console, output);
  });
}

}  // namespace

absl::Status RunAnalyze(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Sections sections, ChooseSections(flags));
  CFGKIT_RETURN_IF_ERROR(CheckAnalyzeFlags(sections, flags));
  std::vector<ProgramModule> modules;
  CFGKIT_RETURN_IF_ERROR(FindProgramModules(flags, console, modules));
  const auto analyze = [&](Module* only_module) {
    return console.Phase("analyze",
                         [&] { return Analyze(modules, only_module, sections, flags, console); });
  };
  if (modules.size() > 1) return analyze(nullptr);

  const bool needs_all = flags.function && ReadsEveryBody(sections, flags);
  return WithModule(*modules[0].file, modules[0].index, flags, console,
                    needs_all ? Bodies::kLoaded : Bodies::kLazy, [&](Module& module) {
                      CFGKIT_RETURN_IF_ERROR(console.Phase("verify", [&] {
                        return VerifyForSections(module, sections, flags, flags.threads);
                      }));
                      return analyze(&module);
                    });
}

}  // namespace cfgkit::cli
