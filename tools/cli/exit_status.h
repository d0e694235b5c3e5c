// How the Status of a command becomes the exit status of the program.

#ifndef TOOLS_CLI_EXIT_STATUS_H_
#define TOOLS_CLI_EXIT_STATUS_H_

#include <string>

#include "absl/status/status.h"

namespace cfgkit::cli {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;
inline constexpr int kExitBadUsage = 2;

// The fault is in the command line and not in a file.
absl::Status UsageError(const std::string& message);

// Whoever was reading our output has seen enough. The program ends quietly.
absl::Status PipeClosed();

// For a command that has another output to finish.
absl::Status IgnoreClosedPipe(absl::Status status);

// If the status is a loss, this adds the flag that allows it.
absl::Status ExplainLoss(absl::Status status);

int ExitStatusOf(const absl::Status& status);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_EXIT_STATUS_H_
