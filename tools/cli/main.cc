#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/abrupt_ends.h"
#include "tools/cli/collisions.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/mapped_inputs.h"
#include "tools/cli/output.h"

namespace cfgkit::cli {
namespace {

absl::Status Invoke(const Invocation& invocation, Console& console) {
  if (invocation.command == nullptr) return Output::Save(kStandardStream, console, invocation.text);
  CFGKIT_RETURN_IF_ERROR(CheckOutputPaths(invocation.flags));
  absl::Status status = invocation.command(invocation.flags, console);
  CFGKIT_RETURN_IF_ERROR(CheckMappedInputs());  // It may be the cause of any other failure.
  return status;
}

}  // namespace
}  // namespace cfgkit::cli

int main(int argc, char** argv) {
  namespace cli = cfgkit::cli;
  cli::ReserveStandardDescriptors();
  cli::HandleAbruptEnds();
  const absl::StatusOr<cli::Invocation> invocation = cli::ParseCommandLine(argc, argv);
  cli::Console console(invocation.ok() && invocation->flags.time_passes);
  console.Fail(invocation.ok() ? cli::Invoke(*invocation, console) : invocation.status());
  return console.exit_status();
}
