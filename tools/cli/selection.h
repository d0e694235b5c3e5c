// What --function selects.

#ifndef TOOLS_CLI_SELECTION_H_
#define TOOLS_CLI_SELECTION_H_

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/assembly/printer.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// `name` is as `dump` prints it, with or without the `@`, quotes and escapes; or demangled.
absl::StatusOr<GlobalId> FindFunction(const Module& module, const std::string& name);

// The definition that --function names, or else all of them.
absl::StatusOr<std::vector<GlobalId>> SelectedFunctions(const Module& module, const Flags& flags);

// Prints that function, or else the module.
absl::Status PrintSelected(const Module& module, const Flags& flags, const TextSink& sink,
                           const PrintOptions& options);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_SELECTION_H_
