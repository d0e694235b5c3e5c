// The commands of cfgtool. Each is defined in the file NAME_command.cc.

#ifndef TOOLS_CLI_COMMANDS_H_
#define TOOLS_CLI_COMMANDS_H_

#include "absl/status/status.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

class Console;

using Command = absl::Status(const Flags& flags, Console& console);

Command RunAnalyze;
Command RunDump;
Command RunInfo;
Command RunOpt;
Command RunPasses;
Command RunStructurize;
Command RunVerify;
Command RunView;

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_COMMANDS_H_
