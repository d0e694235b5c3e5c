// From the input file, through a pipeline, to the output: what `opt` and `structurize` do.

#ifndef TOOLS_CLI_REWRITE_H_
#define TOOLS_CLI_REWRITE_H_

#include <functional>

#include "absl/status/status.h"
#include "cfg/ir/module.h"
#include "passes/pipeline.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {

// Writes the file that --tree names, for the module as the passes left it.
using TreeWriter = std::function<absl::Status(const Module&, Output&)>;

// Where the output keeps the container, the pipeline runs on its modules in parallel.
absl::Status RewriteFile(const Pipeline& pipeline, const Flags& flags, Console& console,
                         const TreeWriter& write_tree = nullptr);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_REWRITE_H_
