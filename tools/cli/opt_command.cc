// cfgtool opt

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"
#include "passes/pipeline.h"
#include "tools/cli/commands.h"
#include "tools/cli/inputs.h"
#include "tools/cli/output.h"
#include "tools/cli/transform.h"

namespace cfgkit::cli {

absl::Status RunOpt(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, ParsePipeline(flags.passes));
  return WithVerifiedModule(flags, console, Bodies::kLoaded, [&](Module& module) {
    return Output::With(flags.output, console, [&](Output& output) {
      CFGKIT_RETURN_IF_ERROR(RunPipeline(pipeline, module, flags, console));
      return EmitModule(module, flags, console, output);
    });
  });
}

}  // namespace cfgkit::cli
