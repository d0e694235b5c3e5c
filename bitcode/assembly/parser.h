// Reads LLVM assembly: what LLVM 14 to 23 print, and what people type.

#ifndef BITCODE_ASSEMBLY_PARSER_H_
#define BITCODE_ASSEMBLY_PARSER_H_

#include <cstddef>
#include <optional>
#include <string_view>

#include "absl/status/statusor.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/module.h"

namespace cfgkit {

// Text of up to this size cannot overflow a table of the model.
inline constexpr size_t kMaxAssemblyBytes = size_t{1} << 30;

struct ParseOptions {
  // What errors call the input.
  std::string_view file_name = "<input>";

  // The release that must be able to read the module; what it lacks is an error. By default it is
  // the oldest that has all that the text uses, from LLVM 22 on, or with typed pointers from LLVM
  // 14 on. From LLVM 17, `T*` means `ptr`.
  std::optional<LlvmVersion> dialect = std::nullopt;

  // Also runs the verifier, so that a fault in a function is shown at its line.
  bool verify = false;

  // How deep types, constants and inline metadata may nest. The default fits a 256 KB stack.
  int max_nesting = 256;
};

// The module owns all that it holds, and every body is loaded. Its ids are in range and its
// constants have no cycles; `Verify` checks the rest. An error gives the file, line and column, and
// shows the line with a caret. Takes linear time.
absl::StatusOr<Module> ParseAssembly(std::string_view text, const ParseOptions& options = {});

}  // namespace cfgkit

#endif  // BITCODE_ASSEMBLY_PARSER_H_
