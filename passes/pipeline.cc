#include "passes/pipeline.h"

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/gpu/call_survey.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "passes/step_runner.h"

namespace cfgkit {
namespace {

using internal::Step;

absl::Status RunOnFunctions(const Step& step, Module& module, const PipelineOptions& options,
                            PassResult& result) {
  std::vector<GlobalId> functions = module.DefinedFunctions();
  if (options.only_function) {
    std::erase_if(functions, [&](GlobalId id) { return id != options.only_function; });
  }
  std::mutex result_mutex;
  return RunInParallel(functions.size(), options.threads, [&](WorkQueue& queue) {
    internal::FunctionRunner runner(step, module, options);
    queue.Drain([&](size_t index) { return runner.Run(*module.body(functions[index])); });
    const std::scoped_lock lock(result_mutex);
    runner.AddTo(result);
  });
}

}  // namespace

bool IsUnstructuredError(const absl::Status& status) {
  return status.code() == internal::kUnstructuredCode;
}

void Pipeline::Add(const PassInfo& pass, const PassOptions& options) {
  steps_.push_back({std::string(pass.name), options, pass.optimizes, pass.make_function_pass,
                    pass.make_module_pass});
}

void Pipeline::Add(std::string name, std::function<std::unique_ptr<FunctionPass>()> make) {
  steps_.push_back(
      {.name = std::move(name),
       .make_function_pass = [make = std::move(make)](const PassOptions&) { return make(); }});
}

void Pipeline::Add(std::string name, std::function<std::unique_ptr<ModulePass>()> make) {
  steps_.push_back(
      {.name = std::move(name),
       .make_module_pass = [make = std::move(make)](const PassOptions&) { return make(); }});
}

void Pipeline::Add(const Pipeline& other) {
  const std::vector<Step> added = other.steps_;  // `other` may be this pipeline.
  steps_.insert(steps_.end(), added.begin(), added.end());
}

absl::StatusOr<std::vector<PassResult>> Pipeline::Run(Module& module,
                                                      const PipelineOptions& options) const {
  CFGKIT_RETURN_IF_ERROR(LoadAllBodies(module, options.threads));
  if (options.verify_input) CFGKIT_RETURN_IF_ERROR(Verify(module, options.threads));

  std::vector<PassResult> results;
  for (const Step& step : steps_) {
    if (results.empty() || results.back().changed) CFGKIT_RETURN_IF_ERROR(SurveyGpuCalls(module));
    PassResult& result = results.emplace_back(PassResult{.name = step.name});
    const auto start = std::chrono::steady_clock::now();
    CFGKIT_RETURN_IF_ERROR(
        step.make_function_pass
            ? RunOnFunctions(step, module, options, result)
            : internal::InContext(step.name, RunModuleStep(step, module, options, result)));
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    CFGKIT_RETURN_IF_ERROR(EndStep(step, module, options, result));
    if (options.verify_each && result.changed) {
      CFGKIT_RETURN_IF_ERROR(Blame(step, Verify(module, options.threads)));
    }
  }
  return results;
}

}  // namespace cfgkit
