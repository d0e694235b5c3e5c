#include "passes/pipeline.h"

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/analysis/gpu/call_survey.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/parallel.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

using internal::InContext;

// No other error of the library has it.
constexpr absl::StatusCode kUnstructuredCode = absl::StatusCode::kOutOfRange;

void Merge(const PassReport& report, bool changed, PassResult& result) {
  result.changed |= changed;
  result.remarks.insert(result.remarks.end(), report.remarks().begin(), report.remarks().end());
  for (const auto& [what, count] : report.counters()) result.counters[what] += count;
}

// Names the first few functions that the pass left unfinished.
absl::Status RequireFinished(const Module& module, const PassResult& result) {
  constexpr int kMaxListed = 10;
  std::optional<GlobalNames> names;
  std::string message;
  int count = 0;
  for (const Remark& remark : result.remarks) {
    if (!remark.unfinished || ++count > kMaxListed) continue;
    if (!names) names.emplace(module);
    absl::StrAppend(&message, count > 1 ? "\n  " : "", (*names)[remark.function].Spell("@"), ": ",
                    remark.message);
  }
  if (count > kMaxListed) absl::StrAppend(&message, "\n  and ", count - kMaxListed, " more");
  return count == 0 ? absl::OkStatus() : absl::Status(kUnstructuredCode, message);
}

// One thread's share of a function pass.
class FunctionRunner {
 public:
  FunctionRunner(Module& module, bool skip_optnone, bool wants_remarks)
      : module_(module), skip_optnone_(skip_optnone), report_(wants_remarks) {}

  absl::Status Run(FunctionPass& pass, GlobalId function) {
    Body& body = *module_.body(function);
    if (skip_optnone_ && IrView(module_, body).FunctionHas(AttributeKind::kOptNone)) {
      report_.Add(Remark::Kind::kMissed, function, "skipped: the function is optnone");
      return absl::OkStatus();
    }
    const absl::StatusOr<bool> changed = pass.Run(module_, body, report_);
    if (!changed.ok())
      return InContext("in @" + std::string(module_.global(function).name), changed.status());
    changed_count_ += *changed ? 1 : 0;
    return absl::OkStatus();
  }

  void AddTo(PassResult& result) {
    report_.Count("functions changed", changed_count_);
    Merge(report_, changed_count_ > 0, result);
  }

 private:
  Module& module_;
  bool skip_optnone_;
  PassReport report_;
  int64_t changed_count_ = 0;
};

}  // namespace

bool IsUnstructuredError(const absl::Status& status) { return status.code() == kUnstructuredCode; }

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

absl::Status Pipeline::RunOnFunctions(const Step& step, Module& module,
                                      const PipelineOptions& options, PassResult& result) {
  std::vector<GlobalId> functions = module.DefinedFunctions();
  if (options.only_function) {
    std::erase_if(functions, [&](GlobalId id) { return id != options.only_function; });
  }
  PassOptions pass_options = step.options;
  pass_options.set_verify_each(options.verify_each);
  std::mutex result_mutex;
  CFGKIT_RETURN_IF_ERROR(RunInParallel(functions.size(), options.threads, [&](WorkQueue& queue) {
    const absl::StatusOr<std::unique_ptr<FunctionPass>> pass =
        step.make_function_pass(pass_options);
    FunctionRunner runner(module, step.optimizes && !options.ignore_optnone, options.remarks);
    queue.Drain([&](size_t index) {
      return pass.ok() ? runner.Run(**pass, functions[index]) : pass.status();
    });
    const std::scoped_lock lock(result_mutex);
    runner.AddTo(result);
  }));
  // Remarks on one function come from one thread, in order. Those on the module may not.
  std::ranges::stable_sort(result.remarks, [](const Remark& left, const Remark& right) {
    if (left.function != right.function) return left.function < right.function;
    return !left.function && left.message < right.message;
  });
  return absl::OkStatus();
}

absl::Status Pipeline::RunOnModule(const Step& step, Module& module, const PipelineOptions& options,
                                   PassResult& result) {
  PassOptions pass_options = step.options;
  pass_options.set_ignore_optnone(options.ignore_optnone);
  pass_options.set_verify_each(options.verify_each);
  pass_options.set_only_function(options.only_function);
  CFGKIT_ASSIGN_OR_RETURN(const std::unique_ptr<ModulePass> pass,
                          step.make_module_pass(pass_options));
  PassReport report(options.remarks);
  CFGKIT_ASSIGN_OR_RETURN(const bool changed, pass->Run(module, report));
  Merge(report, changed, result);
  return absl::OkStatus();
}

absl::StatusOr<std::vector<PassResult>> Pipeline::Run(Module& module,
                                                      const PipelineOptions& options) const {
  CFGKIT_RETURN_IF_ERROR(LoadAllBodies(module, options.threads));
  if (options.verify_input) CFGKIT_RETURN_IF_ERROR(Verify(module, options.threads));

  std::vector<PassResult> results;
  for (const Step& step : steps_) {
    if (results.empty() || results.back().changed) CFGKIT_RETURN_IF_ERROR(SurveyGpuCalls(module));
    PassResult& result = results.emplace_back(PassResult{.name = step.name});
    const auto run = step.make_function_pass ? RunOnFunctions : RunOnModule;
    const auto start = std::chrono::steady_clock::now();
    CFGKIT_RETURN_IF_ERROR(InContext(step.name, run(step, module, options, result)));
    result.seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    if (!options.allow_unstructured) {
      CFGKIT_RETURN_IF_ERROR(InContext(step.name, RequireFinished(module, result)));
    }
    if (options.after_pass) CFGKIT_RETURN_IF_ERROR(options.after_pass(result));
    if (options.verify_each && result.changed) {
      CFGKIT_RETURN_IF_ERROR(
          InContext(step.name + " left the module unsound", Verify(module, options.threads)));
    }
  }
  return results;
}

}  // namespace cfgkit
