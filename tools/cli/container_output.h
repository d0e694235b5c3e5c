// When a command's output keeps the input's container, and which modules the command then takes.

#ifndef TOOLS_CLI_CONTAINER_OUTPUT_H_
#define TOOLS_CLI_CONTAINER_OUTPUT_H_

#include <cstddef>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/load/load.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// Sets `modules` to those that go back into the container, or to none if the output is one bare
// module. Fails if the container must be kept and cannot be.
absl::Status ChooseModulesToRewrap(const ModuleFile& file, const Flags& flags, Console& console,
                                   std::vector<size_t>& modules);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_CONTAINER_OUTPUT_H_
