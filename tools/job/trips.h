// Takes each function of a module from its bits in the input to its bits in the output.

#ifndef TOOLS_JOB_TRIPS_H_
#define TOOLS_JOB_TRIPS_H_

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/write/module_writer.h"
#include "cfg/ir/module.h"
#include "passes/pipeline.h"
#include "tools/job/job.h"

namespace cfgkit::job {

// The module has sound tables and no loaded body, `functions` are all that it defines, and the
// pipeline has only function passes. Without a `writer`, nothing is encoded. The error is the one
// that running phase by phase would meet first.
absl::StatusOr<std::vector<PassResult>> MakeTrips(Module& module,
                                                  std::span<const GlobalId> functions,
                                                  const Pipeline& pipeline,
                                                  write::ModuleWriter* writer,
                                                  const JobOptions& options);

}  // namespace cfgkit::job

#endif  // TOOLS_JOB_TRIPS_H_
