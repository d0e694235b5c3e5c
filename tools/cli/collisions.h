// Keeps a command's outputs from destroying its inputs, or each other.

#ifndef TOOLS_CLI_COLLISIONS_H_
#define TOOLS_CLI_COLLISIONS_H_

#include <string>

#include "absl/status/status.h"
#include "bitcode/load/load.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// Only a whole module may take the place of an input. Call this before any file is opened.
absl::Status CheckOutputPaths(const Flags& flags);

// Fails if an output is `member`, a file that a thin archive names.
absl::Status CheckMemberPath(const std::string& member, const Flags& flags);

// Whether the output is one of the input files, under any name.
bool OutputIsAnInput(const Flags& flags);

// Fails if the output replaces `file`, and that holds more than one bare module.
absl::Status CheckReplacement(const ModuleFile& file, const Flags& flags);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_COLLISIONS_H_
