// Writes the summary block of a module as it now is.

#ifndef BITCODE_LTO_SUMMARY_WRITER_H_
#define BITCODE_LTO_SUMMARY_WRITER_H_

#include <span>
#include <string>

#include "bitcode/lto/function_summary.h"
#include "bitcode/lto/plan.h"
#include "bitcode/stream/stream_writer.h"
#include "cfg/ir/module.h"

namespace cfgkit::lto {

// `summaries` are those of `functions`, which are all that the module defines. The names of types
// are added to `string_table`.
void WriteSummary(const Module& module, const Plan& plan, std::span<const GlobalId> functions,
                  std::span<const FunctionSummary> summaries, StreamWriter& stream,
                  std::string& string_table);

}  // namespace cfgkit::lto

#endif  // BITCODE_LTO_SUMMARY_WRITER_H_
