// What the commands that run passes share.

#ifndef TOOLS_CLI_TRANSFORM_H_
#define TOOLS_CLI_TRANSFORM_H_

#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/module.h"
#include "passes/pipeline.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {

// A fault in `text` is bad usage.
absl::StatusOr<Pipeline> ParsePipeline(std::string_view text);

// Runs `pipeline` on a verified module, and reports times, remarks and statistics as asked.
absl::Status RunPipeline(const Pipeline& pipeline, Module& module, const Flags& flags,
                         Console& console);

// Writes bitcode, or assembly with -S, to an .ll file or to a terminal.
absl::Status EmitModule(const Module& module, const Flags& flags, Console& console, Output& output);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_TRANSFORM_H_
