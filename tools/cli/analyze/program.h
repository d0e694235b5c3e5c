// The modules of a command line, joined into one program.

#ifndef TOOLS_CLI_ANALYZE_PROGRAM_H_
#define TOOLS_CLI_ANALYZE_PROGRAM_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/program_calls.h"
#include "cfg/ir/module.h"
#include "cfg/ir/source_location.h"
#include "tools/cli/analyze/program_files.h"
#include "tools/cli/analyze/report.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// Of several modules, each is loaded only for as long as a thread works on it.
class Program {
 public:
  using ModuleJob = std::function<absl::Status(uint32_t index, Module& module)>;

  // `only_module` is the module itself if there is just one, and else null.
  Program(std::span<const ProgramModule> modules, Module* only_module, const Flags& flags,
          Console& console);

  // Joins the modules. Without `with_calls` no body is decoded, and the graph has no edges.
  absl::Status Link(bool with_calls);

  // Runs `job` on each of these modules, in parallel. Warnings come in order, and once.
  absl::Status ForEach(std::span<const uint32_t> modules, const ModuleJob& job);

  uint32_t module_count() const { return modules_.size(); }
  const std::string& module_name(uint32_t index) const { return modules_[index].name; }
  const ProgramCallGraph& graph() const { return *graph_; }

  // Demangled, if the flags ask. It names its module if another function has the same symbol.
  Label LabelOf(ProgramFunctionId id) const;
  // Known only if linked with calls.
  SourceLocation LocationOf(ProgramFunctionId id) const;

 private:
  struct Place {
    std::string file;
    uint32_t line = 0;
  };

  absl::Status Outline(uint32_t index, const Module& module, ModuleOutline& outline);
  void NameFunctions();
  void WarnOfClashes();

  std::span<const ProgramModule> modules_;
  Module* only_module_;
  const Flags& flags_;
  Console& console_;
  std::optional<ProgramCallGraph> graph_;
  // By module.
  std::vector<std::string> warnings_given_;
  std::vector<IdMap<GlobalId, Place>> places_;  // Empty without debug info.
  // By function.
  std::vector<std::string> demangled_;
  std::vector<bool> shares_symbol_;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_PROGRAM_H_
