// The report on a program's functions: a row for each, with the sections that were asked for.

#ifndef TOOLS_CLI_ANALYZE_PROGRAM_REPORT_H_
#define TOOLS_CLI_ANALYZE_PROGRAM_REPORT_H_

#include <span>

#include "absl/status/status.h"
#include "cfg/analysis/program_calls.h"
#include "cfg/ir/module.h"
#include "tools/cli/analyze/program.h"
#include "tools/cli/analyze/sections.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {

// Whether the sections look at bodies other than those of the functions that they describe.
bool ReadsEveryBody(const Sections& sections, const Flags& flags);

// Verifies all that the sections will look at, but for the one body that --function may name.
absl::Status VerifyForSections(Module& module, const Sections& sections, const Flags& flags,
                               int threads);

// The rows are in the order of `functions`, unless the flags sort them. A program's only module
// must have been verified.
absl::Status WriteReport(Program& program, std::span<const ProgramFunctionId> functions,
                         const Sections& sections, const Flags& flags, Console& console,
                         Output& output);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_PROGRAM_REPORT_H_
