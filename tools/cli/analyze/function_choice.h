// Which functions of a program --function, --reachable-from and --path-to choose.

#ifndef TOOLS_CLI_ANALYZE_FUNCTION_CHOICE_H_
#define TOOLS_CLI_ANALYZE_FUNCTION_CHOICE_H_

#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/program_calls.h"
#include "tools/cli/analyze/program.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {

// Definitions, in the program's order. A path is in its own order, and may end in a declaration.
absl::Status ChooseFunctions(const Program& program, const Flags& flags,
                             std::vector<ProgramFunctionId>& chosen);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_FUNCTION_CHOICE_H_
