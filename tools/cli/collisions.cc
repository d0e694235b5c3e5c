#include "tools/cli/collisions.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/paths.h"

namespace cfgkit::cli {
namespace {

std::optional<FileIdentity> IdentifyOutput(const std::string& path) {
  return Identify(path, STDOUT_FILENO);
}

// A terminal or a socket can be read and written at once.
bool IsAnInput(const std::string& output, const Flags& flags) {
  const std::optional<FileIdentity> identity = IdentifyOutput(output);
  return identity && identity->is_regular &&
         std::ranges::any_of(flags.files, [&](const std::string& input) {
           return Identify(input, STDIN_FILENO) == identity;
         });
}

bool TreeIsTheOutput(const Flags& flags) {
  const std::optional<FileIdentity> tree = IdentifyOutput(flags.tree);
  return tree && tree == IdentifyOutput(flags.output) && tree != IdentifyOutput("/dev/null");
}

}  // namespace

absl::Status CheckOutputPaths(const Flags& flags) {
  // Later, the number could be that of one of our own files.
  for (const std::string& path : {flags.output, flags.tree}) {
    if (NamesADescriptor(path) && access(path.c_str(), F_OK) != 0) {
      return absl::ErrnoToStatus(EBADF, "cannot write " + path);
    }
  }
  if (!flags.tree.empty()) {
    if (TreeIsTheOutput(flags)) return UsageError("--tree and the output need different files");
    if (IsAnInput(flags.tree, flags)) return UsageError("--tree would overwrite the input");
  }
  if (!OutputIsAnInput(flags)) return absl::OkStatus();
  if (flags.output == kStandardStream || NamesADescriptor(flags.output)) {
    return UsageError("the output is redirected into an input; name a file with -o");
  }
  if (flags.writes_module) return absl::OkStatus();
  return UsageError(flags.output + " is an input, and only a whole module may replace it");
}

absl::Status CheckMemberPath(const std::string& member, const Flags& flags) {
  const std::optional<FileIdentity> identity = Identify(member, STDIN_FILENO);
  if (identity != IdentifyOutput(flags.output) &&
      (flags.tree.empty() || identity != IdentifyOutput(flags.tree))) {
    return absl::OkStatus();
  }
  return UsageError("the output would overwrite this member; to change it, give it as the input");
}

bool OutputIsAnInput(const Flags& flags) { return IsAnInput(flags.output, flags); }

absl::Status CheckReplacement(const ModuleFile& file, const Flags& flags) {
  if (file.is_assembly() || !OutputIsAnInput(flags)) return absl::OkStatus();
  const std::string container = file.modules().front().container;
  std::string rest;
  if (!file.status().ok()) {
    rest = "all that follows the damage";
  } else if (container != "bitcode") {
    rest = "its container, " + container;
  } else if (file.modules().size() > 1) {
    rest = "its other modules";
  } else {
    return absl::OkStatus();
  }
  return absl::FailedPreconditionError(absl::StrCat("one bare module in place of ", flags.output,
                                                    " would lose ", rest, "; write another file"));
}

}  // namespace cfgkit::cli
