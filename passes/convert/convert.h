// Converts a module for another release of LLVM. docs/converting.md says what becomes of each
// construct.

#ifndef PASSES_CONVERT_CONVERT_H_
#define PASSES_CONVERT_CONVERT_H_

#include <cstdint>
#include <functional>
#include <string_view>

#include "absl/status/statusor.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/module.h"

namespace cfgkit {

inline constexpr LlvmVersion kOldestConversionTarget = Llvm(7);

struct ConvertOptions {
  int threads = 1;
  // Debug info that the release cannot hold is then a warning, and no kDataLoss error.
  bool allow_loss = false;
  std::function<void(std::string_view)> warn = nullptr;
  // False only for a module that has passed `Verify` since it last changed.
  bool verify_input = true;
};

struct ConvertStats {
  uint64_t dropped_hints = 0;   // Flags, attributes and metadata that only promised something.
  uint64_t lost_locations = 0;  // Of variables, which are "optimised out" there.
  uint64_t expansions = 0;      // Instructions and constants that gave way to equal ones.
  uint64_t pointer_casts = 0;   // Those that typed pointers needed.
};

// Makes `module` one that `release`, from LLVM 7 to kNewestLlvm, reads with the same meaning.
// `WriteModule` and `PrintModule` then give its bitcode and its text.
//
// If anything has no equal there, the error is kFailedPrecondition, with a line for each function
// and construct. After an error the module may be half converted, and is of no further use. Every
// body is loaded, and may not be dropped afterwards; the ids of globals change.
absl::StatusOr<ConvertStats> ConvertModule(Module& module, LlvmVersion release,
                                           const ConvertOptions& options = {});

}  // namespace cfgkit

#endif  // PASSES_CONVERT_CONVERT_H_
