#include "tools/cli/container_output.h"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/collisions.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"

namespace cfgkit::cli {
namespace {

std::string_view ExtensionOf(std::string_view path) {
  const size_t dot = path.find_last_of("./");
  return dot == std::string_view::npos || path[dot] != '.' ? "" : path.substr(dot);
}

bool IsNamedAsAContainer(const Flags& flags) {
  const std::string_view extension = ExtensionOf(flags.output);
  return extension == ExtensionOf(flags.files.front()) && !extension.empty() &&
         extension != ".bc" && extension != ".ll";
}

// Empty if there is no reason.
std::string WhyNotRewritable(const ModuleFile& file, const std::vector<size_t>& modules) {
  if (!file.status().ok()) return "it is damaged: " + std::string(file.status().message());
  for (const size_t index : modules) {
    const FoundModule& module = file.modules()[index];
    if (!module.why_fixed.empty()) {
      return "for the module in " + module.container + ", " + std::string(module.why_fixed);
    }
  }
  return "";
}

}  // namespace

absl::Status ChooseModulesToRewrap(const ModuleFile& file, const Flags& flags, Console& console,
                                   std::vector<size_t>& modules) {
  modules.clear();
  if (!flags.module || file.modules().empty()) CFGKIT_RETURN_IF_ERROR(file.status());
  const bool asked = flags.keep_container || flags.dxbc_digest == "real";
  const bool is_bare =
      file.status().ok() && file.modules().size() == 1 && file.modules()[0].container == "bitcode";
  const bool wants_text = flags.assembly || flags.output.ends_with(".ll");
  if (file.is_assembly() || (is_bare && (!asked || wants_text))) return absl::OkStatus();
  const bool required = asked || OutputIsAnInput(flags);
  if (!required && (wants_text || !IsNamedAsAContainer(flags))) return absl::OkStatus();

  std::vector<size_t> chosen = ProgramsIn(file);
  if (flags.module) {
    CFGKIT_ASSIGN_OR_RETURN(const size_t index, ChooseModule(file, flags));
    chosen = {index};
  }
  const std::string& name = file.input().name();
  if (const std::string why = WhyNotRewritable(file, chosen); !why.empty()) {
    const std::string fault = name + " cannot be rewritten: " + why;
    if (required)
      return absl::FailedPreconditionError(fault + "; write a bare module to another file");
    console.Warn(fault + "; " + flags.output + " can only be one bare module");
    return absl::OkStatus();
  }
  if (wants_text && !file.modules()[chosen.front()].assembly) {
    if (asked) return UsageError("the container of " + name + " holds bitcode, not assembly");
    return CheckReplacement(file, flags);
  }
  modules = chosen;
  return absl::OkStatus();
}

}  // namespace cfgkit::cli
