// cfgtool opt

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"
#include "passes/pipeline.h"
#include "tools/cli/commands.h"
#include "tools/cli/rewrite.h"
#include "tools/cli/transform.h"

namespace cfgkit::cli {

absl::Status RunOpt(const Flags& flags, Console& console) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, ParsePipeline(flags.passes));
  return RewriteFile(pipeline, flags, console);
}

}  // namespace cfgkit::cli
