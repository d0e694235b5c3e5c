// What the commands that run passes share.

#ifndef TOOLS_CLI_TRANSFORM_H_
#define TOOLS_CLI_TRANSFORM_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/module.h"
#include "passes/pipeline.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// A fault in `text` is bad usage.
absl::StatusOr<Pipeline> ParsePipeline(std::string_view text);

// For `flags.converts`. It reports as a pass does.
absl::StatusOr<PassResult> ConvertToDialect(Module& module, const Flags& flags, Console& console,
                                            bool is_verified);

// Runs `pipeline` on a verified module, and reports times, remarks and statistics as asked; JSON
// names the module if it is `one_of_many`. Returns whether the module has changed.
absl::StatusOr<bool> RunPipeline(const Pipeline& pipeline, Module& module, const Flags& flags,
                                 Console& console,
                                 std::optional<size_t> one_of_many = std::nullopt);

// Verifies a module that was loaded `Bodies::kForJob`, does as `RunPipeline`, and writes bitcode.
// In between, `should_write` is told whether the module has changed.
absl::Status RunJob(const Pipeline& pipeline, Module& module, const Flags& flags, Console& console,
                    std::optional<size_t> one_of_many,
                    const std::function<absl::StatusOr<bool>(bool)>& should_write,
                    const ByteSink& sink);

// Writes bitcode, or assembly if `as_text`.
absl::Status EmitModule(const Module& module, const Flags& flags, Console& console, bool as_text,
                        const ByteSink& sink);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_TRANSFORM_H_
