// Notices when another program changes an input that is mapped into memory. What was decoded from
// it then cannot be trusted, and reading past its new end raises SIGBUS.

#ifndef TOOLS_CLI_MAPPED_INPUTS_H_
#define TOOLS_CLI_MAPPED_INPUTS_H_

#include <string>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/load/input.h"

namespace cfgkit::cli {

// Only for the main thread.
absl::StatusOr<Input> MapAndWatch(const std::string& path);

// Fails if one of them has been written to. Putting another file in its place does no harm.
absl::Status CheckMappedInputs();

// The message for a fault at `address`, or null if it is in no input. A signal handler may call it.
const char* ExplainFaultAt(const void* address);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_MAPPED_INPUTS_H_
