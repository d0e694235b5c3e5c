// A call graph in Graphviz's language.

#ifndef TOOLS_CLI_ANALYZE_CALL_GRAPH_DOT_H_
#define TOOLS_CLI_ANALYZE_CALL_GRAPH_DOT_H_

#include <span>
#include <string>

#include "cfg/analysis/program_calls.h"
#include "tools/cli/analyze/program.h"

namespace cfgkit::cli {

// The functions and what they call; or if they are a path, only its own calls.
std::string CallGraphDot(const Program& program, std::span<const ProgramFunctionId> functions,
                         bool is_path);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_ANALYZE_CALL_GRAPH_DOT_H_
