// cfgtool structurize

#include "absl/status/status.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

absl::Status RunStructurize(const Flags& flags, Console& console) {
  if (!flags.emit.empty() || !flags.tree.empty())
    return absl::UnimplementedError("trees are not available yet");
  Flags as_opt = flags;
  as_opt.passes = "structurizecfg<" + flags.target + ">";
  return RunOpt(as_opt, console);
}

}  // namespace cfgkit::cli
