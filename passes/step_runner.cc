#include "passes/step_runner.h"

#include <algorithm>
#include <optional>
#include <string>

#include "absl/strings/str_cat.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/local_names.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::internal {
namespace {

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

}  // namespace

FunctionRunner::FunctionRunner(const Step& step, const Module& module,
                               const PipelineOptions& options)
    : step_(step),
      module_(module),
      skips_optnone_(step.optimizes && !options.ignore_optnone),
      report_(options.remarks) {
  PassOptions pass_options = step.options;
  pass_options.set_verify_each(options.verify_each);
  pass_ = step.make_function_pass(pass_options);
}

absl::Status FunctionRunner::Run(Body& body) {
  if (!pass_.ok()) return InContext(step_.name, pass_.status());
  if (skips_optnone_ && IrView(module_, body).FunctionHas(AttributeKind::kOptNone)) {
    report_.Add(Remark::Kind::kMissed, body.function(), "skipped: the function is optnone");
    return absl::OkStatus();
  }
  const GlobalId function = body.function();
  const absl::StatusOr<bool> changed = (*pass_)->Run(module_, body, report_);
  if (!changed.ok()) {
    return InContext(step_.name, InContext("in @" + std::string(module_.global(function).name),
                                           changed.status()));
  }
  changed_count_ += *changed ? 1 : 0;
  return absl::OkStatus();
}

void FunctionRunner::AddTo(PassResult& result) {
  report_.Count("functions changed", changed_count_);
  Merge(report_, changed_count_ > 0, result);
}

absl::Status RunModuleStep(const Step& step, Module& module, const PipelineOptions& options,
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

absl::Status EndStep(const Step& step, const Module& module, const PipelineOptions& options,
                     PassResult& result) {
  if (step.make_function_pass) {
    // Remarks on one function come from one thread, in order. Those on the module may not.
    std::ranges::stable_sort(result.remarks, [](const Remark& left, const Remark& right) {
      if (left.function != right.function) return left.function < right.function;
      return !left.function && left.message < right.message;
    });
  }
  if (!options.allow_unstructured) {
    CFGKIT_RETURN_IF_ERROR(InContext(step.name, RequireFinished(module, result)));
  }
  return options.after_pass ? options.after_pass(result) : absl::OkStatus();
}

absl::Status Blame(const Step& step, const absl::Status& verdict) {
  return InContext(step.name + " left the module unsound", verdict);
}

}  // namespace cfgkit::internal
