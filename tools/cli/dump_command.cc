// cfgtool dump

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/load/load.h"
#include "bitcode/stream/cursor.h"
#include "bitcode/stream/record_dump.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/commands.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/inputs.h"
#include "tools/cli/output.h"
#include "tools/cli/selection.h"
#include "tools/cli/transform.h"

namespace cfgkit::cli {
namespace {

// The records before any damage are the whole result, so they are kept although the command fails.
absl::Status DumpRawRecords(const Flags& flags, Console& console) {
  if (flags.function) return UsageError("--records shows a whole stream, and takes no --function");
  CFGKIT_ASSIGN_OR_RETURN(const ModuleFile file, OpenFile(flags.files.front(), flags, console));
  CFGKIT_ASSIGN_OR_RETURN(const size_t index, ChooseModule(file, flags));
  if (file.modules()[index].assembly) {
    return absl::InvalidArgumentError(file.NameOf(index) + ": this is text, which has no records");
  }
  absl::Status damage;
  CFGKIT_RETURN_IF_ERROR(Output::With(flags.output, console, [&](Output& output) {
    absl::Status written;
    damage = DumpRecords(Cursor(file.modules()[index].stream), [&](std::string_view text) {
      if (written.ok()) written = output.Write(text);
    });
    return written;
  }));
  return damage.ok() ? file.status() : internal::InContext(file.NameOf(index), damage);
}

}  // namespace

absl::Status RunDump(const Flags& flags, Console& console) {
  if (flags.records) return DumpRawRecords(flags, console);
  return WithModule(flags, console, Bodies::kLazy, [&](Module& module) {
    if (flags.converts) {
      CFGKIT_ASSIGN_OR_RETURN(const PassResult result,
                              ConvertToDialect(module, flags, console, /*is_verified=*/false));
      console.ReportTime(result.name, result.seconds);
    }
    return Output::With(flags.output, console, [&](Output& output) {
      const PrintOptions options = {
          .threads = flags.threads, .allow_loss = flags.allow_loss, .warn = console.warner()};
      return ExplainLoss(console.Phase(
          "print", [&] { return PrintSelected(module, flags, output.sink(), options); }));
    });
  });
}

}  // namespace cfgkit::cli
