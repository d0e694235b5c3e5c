#include "absl/status/statusor.h"
#include "tools/cli/abrupt_ends.h"
#include "tools/cli/command_line.h"
#include "tools/cli/console.h"
#include "tools/cli/flags.h"
#include "tools/cli/output.h"

int main(int argc, char** argv) {
  namespace cli = cfgkit::cli;
  cli::HandleAbruptEnds();
  const absl::StatusOr<cli::Invocation> invocation = cli::ParseCommandLine(argc, argv);
  cli::Console console(invocation.ok() && invocation->flags.time_passes);
  if (!invocation.ok()) {
    console.Fail(invocation.status());
  } else if (invocation->command == nullptr) {
    console.Fail(cli::Output::Save(cli::kStandardStream, console, invocation->text));
  } else {
    console.Fail(invocation->command(invocation->flags, console));
  }
  return console.exit_status();
}
