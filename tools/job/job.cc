#include "tools/job/job.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "bitcode/write/module_writer.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "tools/job/stopwatch.h"
#include "tools/job/trips.h"

namespace cfgkit {
namespace {

using Results = std::vector<PassResult>;

bool MayMakeTrips(const Module& module, std::span<const GlobalId> functions,
                  const Pipeline& pipeline) {
  const auto is_loaded = [&](GlobalId function) { return module.body(function) != nullptr; };
  const auto needs_module = [](const internal::Step& step) { return !step.make_function_pass; };
  return module.body_source() != nullptr && !functions.empty() &&
         std::ranges::none_of(functions, is_loaded) &&
         std::ranges::none_of(pipeline.steps(), needs_module) &&
         (pipeline.steps().size() <= 1 || GpuTargetOf(module) == GpuTarget::kNone);
}

class Job {
 public:
  Job(Module& module, const Pipeline& pipeline, const ByteSink& sink, const JobOptions& options)
      : module_(module),
        pipeline_(pipeline),
        sink_(sink),
        options_(options),
        write_options_(options.write),
        costs_(options.costs != nullptr ? *options.costs : unasked_costs_),
        watch_(options.costs != nullptr) {
    write_options_.threads = options.pipeline.threads;
  }

  absl::StatusOr<Results> RunInTrips(std::span<const GlobalId> functions) {
    // A body that cannot be decoded comes before a fault in the tables.
    if (options_.pipeline.verify_input && !VerifyTables(module_).ok()) return RunInPhases();
    costs_.verify_seconds += watch_.Lap();
    MeasureHeap();
    // What keeps it from being written matters only if the passes succeed.
    absl::StatusOr<write::ModuleWriter> writer = write::ModuleWriter::Start(
        module_, write::ModuleWriter::Numbers::kFromInput, write_options_);
    costs_.write_seconds += watch_.Lap();
    CFGKIT_ASSIGN_OR_RETURN(
        Results results,
        job::MakeTrips(module_, functions, pipeline_, writer.ok() ? &*writer : nullptr, options_));
    if (options_.pipeline.verify_each) {
      CFGKIT_RETURN_IF_ERROR(
          internal::InContext("the passes left a type unsound", VerifyTables(module_)));
    }
    return Write(std::move(results),
                 [&] { return writer.ok() ? writer->Finish(sink_) : writer.status(); });
  }

  absl::StatusOr<Results> RunInPhases() {
    PipelineOptions options = options_.pipeline;
    CFGKIT_RETURN_IF_ERROR(LoadAllBodies(module_, options.threads));
    costs_.read_seconds += watch_.Lap();
    MeasureHeap();
    if (std::exchange(options.verify_input, false)) {
      CFGKIT_RETURN_IF_ERROR(Verify(module_, options.threads));
    }
    costs_.verify_seconds += watch_.Lap();
    CFGKIT_ASSIGN_OR_RETURN(Results results, pipeline_.Run(module_, options));
    return Write(std::move(results), [&] { return WriteModule(module_, sink_, write_options_); });
  }

 private:
  void MeasureHeap() {
    if (options_.costs != nullptr) costs_.heap_bytes += module_.HeapBytes();
    watch_.Lap();
  }

  template <typename Writing>
  absl::StatusOr<Results> Write(Results results, Writing write) {
    if (options_.should_write) {
      CFGKIT_ASSIGN_OR_RETURN(const bool wanted, options_.should_write(results));
      if (!wanted) return results;
    }
    watch_.Lap();
    CFGKIT_RETURN_IF_ERROR(write());
    costs_.write_seconds += watch_.Lap();
    return results;
  }

  Module& module_;
  const Pipeline& pipeline_;
  const ByteSink& sink_;
  const JobOptions& options_;
  WriteOptions write_options_;
  JobCosts unasked_costs_;
  JobCosts& costs_;
  job::Stopwatch watch_;
};

}  // namespace

absl::StatusOr<Results> RunAndWrite(Module& module, const Pipeline& pipeline, const ByteSink& sink,
                                    const JobOptions& options) {
  Job job(module, pipeline, sink, options);
  const std::vector<GlobalId> functions = module.DefinedFunctions();
  return MayMakeTrips(module, functions, pipeline) ? job.RunInTrips(functions) : job.RunInPhases();
}

absl::StatusOr<Results> RunAndWrite(const Input& input, const Pipeline& pipeline,
                                    const ByteSink& sink, const JobOptions& options) {
  job::Stopwatch watch(options.costs != nullptr);
  LoadOptions load = options.load;
  load.read.lazy = true;
  CFGKIT_ASSIGN_OR_RETURN(Module module, LoadModule(input, load));
  if (options.costs != nullptr) options.costs->read_seconds += watch.Lap();
  absl::StatusOr<Results> results = RunAndWrite(module, pipeline, sink, options);
  CFGKIT_RETURN_IF_ERROR(internal::InContext(input.name(), results.status()));
  return results;
}

}  // namespace cfgkit
