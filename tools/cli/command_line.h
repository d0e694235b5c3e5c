// The commands' flags and help.

#ifndef TOOLS_CLI_COMMAND_LINE_H_
#define TOOLS_CLI_COMMAND_LINE_H_

#include <string>

#include "absl/status/statusor.h"
#include "tools/cli/commands.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

struct Invocation {
  Command* command = nullptr;
  Flags flags;
  // With no command: the help or version that was asked for.
  std::string text;
};

absl::StatusOr<Invocation> ParseCommandLine(int argc, const char* const* argv);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_COMMAND_LINE_H_
