// Loading the modules that the flags name.

#ifndef TOOLS_CLI_INPUTS_H_
#define TOOLS_CLI_INPUTS_H_

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/load/load.h"
#include "cfg/ir/module.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

enum class Bodies : uint8_t {
  // The command takes them from a BodyLoader, one at a time. With --time-passes and no --function
  // they are loaded, so that `read` leaves nothing lazy.
  kLazy,
  kLoaded,
  kForJob,  // `RunAndWrite` decodes them, and the command reports `read` and the heap afterwards.
};

using ModuleAction = std::function<absl::Status(Module&)>;

// `path` may be "-".
absl::StatusOr<ModuleFile> OpenFile(const std::string& path, const Flags& flags, Console& console);

// All the modules but those that only describe another, if there is another.
std::vector<size_t> ProgramsIn(const ModuleFile& file);

// The index of the module that --module picks.
absl::StatusOr<size_t> ChooseModule(const ModuleFile& file, const Flags& flags);

// Loads a module, as the phase `read`, and calls `action`. Any error names the module.
absl::Status WithModule(const ModuleFile& file, size_t index, const Flags& flags, Console& console,
                        Bodies bodies, const ModuleAction& action);

// The same for the command's one module.
absl::Status WithModule(const Flags& flags, Console& console, Bodies bodies,
                        const ModuleAction& action);

// With --function and lazy bodies, no other body is verified.
absl::Status VerifySelection(const Module& module, const Flags& flags, Bodies bodies);

// Loads the command's one module, verifies it as above, and calls `action`.
absl::Status WithVerifiedModule(const Flags& flags, Console& console, Bodies bodies,
                                const ModuleAction& action);

// Calls `visit` for every module of every file, or for the one that --module picks in each, and
// `refuse` for each file that is unreadable or damaged.
void ForEachModule(
    const Flags& flags, Console& console,
    const std::function<void(const std::string& path, const ModuleFile&, size_t index)>& visit,
    const std::function<void(const std::string& path, const absl::Status&)>& refuse);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_INPUTS_H_
