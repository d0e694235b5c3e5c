// The whole job in one call: read a module, run passes on it, and write it as bitcode.
//
//   absl::StatusOr<std::vector<PassResult>> results = RunAndWrite(input, pipeline, sink);

#ifndef TOOLS_JOB_JOB_H_
#define TOOLS_JOB_JOB_H_

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/load/input.h"
#include "bitcode/load/load.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/module.h"
#include "passes/pipeline.h"

namespace cfgkit {

// Where threads share a phase, its time is their mean.
struct JobCosts {
  double read_seconds = 0;
  double verify_seconds = 0;
  double write_seconds = 0;
  // What the module would hold with every body loaded, before any pass.
  size_t heap_bytes = 0;
};

struct JobOptions {
  // Its `threads` serve the whole job. `after_pass` must not expect bodies that were not loaded.
  PipelineOptions pipeline = {};
  LoadOptions load = {};
  WriteOptions write = {};
  // Called once the passes have succeeded. An error stops the job; false ends it with no output.
  std::function<absl::StatusOr<bool>(std::span<const PassResult>)> should_write = nullptr;
  // If set, the job adds to it, and times the passes. All but the writing is in before
  // `after_pass`.
  JobCosts* costs = nullptr;
};

// Gives the program, and the first error, that `Pipeline::Run` and `WriteModule` would. The bytes
// are the same on any number of threads, and the sink gets nothing until all is encoded.
//
// Each function makes one trip: it is decoded, verified, transformed, encoded and dropped while it
// is in the cache. That is faster, and needs a fraction of the memory. These are loaded whole
// instead: assembly, any module for a pipeline with a ModulePass, and a GPU's module for one with
// several passes, since each needs to know what the last left of the calls.
absl::StatusOr<std::vector<PassResult>> RunAndWrite(const Input& input, const Pipeline& pipeline,
                                                    const ByteSink& sink,
                                                    const JobOptions& options = {});

// The same for a module that the caller has loaded. Its functions make one trip if none of their
// bodies is loaded (`ReadOptions::lazy`); the module then keeps none of the changes.
absl::StatusOr<std::vector<PassResult>> RunAndWrite(Module& module, const Pipeline& pipeline,
                                                    const ByteSink& sink,
                                                    const JobOptions& options = {});

}  // namespace cfgkit

#endif  // TOOLS_JOB_JOB_H_
