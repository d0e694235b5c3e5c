#include "tools/cli/transform.h"

#include <chrono>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/lto/llvm_digests.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/local_names.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "passes/convert/convert.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/json_writer.h"
#include "tools/cli/selection.h"
#include "tools/job/job.h"

namespace cfgkit::cli {
namespace {

const char* KindName(Remark::Kind kind) {
  switch (kind) {
    case Remark::Kind::kApplied:
      return "applied";
    case Remark::Kind::kMissed:
      return "missed";
    default:
      return "warning";
  }
}

// Reports on each pass as it ends, while the names of the functions are as it left them.
class PassReporter {
 public:
  PassReporter(const Module& module, const Flags& flags, Console& console,
               std::optional<size_t> one_of_many)
      : module_(module),
        flags_(flags),
        console_(console),
        in_json_(flags.json && (flags.stats || flags.remarks)) {
    json_.BeginObject();
    if (one_of_many) json_.Key("module").Number(*one_of_many);
    json_.Key("passes").BeginArray();
  }

  bool changed() const { return changed_; }

  absl::Status AfterPass(const PassResult& result) {
    changed_ |= result.changed;
    console_.ReportTime(result.name, result.seconds);
    if (in_json_) {
      AddJson(result);
    } else {
      PrintText(result);
    }
    if (!flags_.print_after_all) return absl::OkStatus();
    console_.Print("; after " + result.name + (result.changed ? "\n" : ": no change\n"));
    return result.changed ? PrintSelection() : absl::OkStatus();
  }

  void Finish() {
    if (in_json_) console_.Print(json_.EndArray().EndObject().Take());
  }

 private:
  void PrintText(const PassResult& result) {
    std::optional<GlobalNames> names;
    if (!result.remarks.empty()) names.emplace(module_);
    for (const Remark& remark : result.remarks) {
      const std::string place = remark.function ? (*names)[remark.function].Spell("@") + ": " : "";
      if (remark.kind == Remark::Kind::kWarning) {
        console_.Warn(absl::StrCat(result.name, ": ", place, remark.message));
      } else {
        console_.Print(absl::StrCat("remark: ", result.name, ": ", place, KindName(remark.kind),
                                    ": ", remark.message, "\n"));
      }
    }
    if (!flags_.stats) return;
    if (result.counters.empty() && !result.changed)
      console_.Print("stat: " + result.name + ": no change\n");
    for (const auto& [what, count] : result.counters) {
      console_.Print(absl::StrCat("stat: ", result.name, ": ", count, " ", what, "\n"));
    }
  }

  void AddJson(const PassResult& result) {
    const GlobalNames names(module_);
    json_.BeginObject().Key("name").String(result.name).Key("changed").Bool(result.changed);
    json_.Key("stats").BeginObject();
    for (const auto& [what, count] : result.counters) json_.Key(what).Number(count);
    json_.EndObject().Key("remarks").BeginArray();
    for (const Remark& remark : result.remarks) {
      json_.BeginObject().Key("kind").String(KindName(remark.kind));
      if (remark.function) json_.Key("function").String(names[remark.function].Plain());
      json_.Key("message").String(remark.message).EndObject();
    }
    json_.EndArray().EndObject();
  }

  absl::Status PrintSelection() {
    const auto show = [&](std::string_view text) {
      console_.Print(text);
      return absl::OkStatus();
    };
    return PrintSelected(module_, flags_, show, {.threads = flags_.threads, .allow_loss = true});
  }

  const Module& module_;
  const Flags& flags_;
  Console& console_;
  const bool in_json_;
  JsonWriter json_;
  bool changed_ = false;
};

PipelineOptions PipelineOptionsOf(const Flags& flags) {
  return {.threads = flags.threads,
          .verify_each = flags.verify_each,
          .remarks = flags.remarks,
          .ignore_optnone = flags.ignore_optnone,
          .allow_unstructured = flags.allow_unstructured};
}

absl::Status SelectFunction(const Module& module, const Flags& flags, PipelineOptions& options) {
  if (!flags.function) return absl::OkStatus();
  CFGKIT_ASSIGN_OR_RETURN(const std::vector<GlobalId> only, SelectedFunctions(module, flags));
  options.only_function = only.front();
  return absl::OkStatus();
}

WriteOptions WriteOptionsOf(const Flags& flags, Console& console) {
  return {.threads = flags.threads,
          .warn = console.warner(),
          .allow_loss = flags.allow_loss,
          .lto_digests = &kLlvmDigests};
}

absl::Status ExplainUnstructured(const absl::Status& status) {
  if (!IsUnstructuredError(status)) return status;
  return {status.code(),
          absl::StrCat(status.message(), "\nGive --allow-unstructured to accept that.")};
}

}  // namespace

absl::StatusOr<Pipeline> ParsePipeline(std::string_view text) {
  absl::StatusOr<Pipeline> pipeline = Pipeline::Parse(text);
  if (pipeline.ok()) return pipeline;
  return UsageError(absl::StrCat(pipeline.status().message(), "\nSee `cfgtool passes`."));
}

absl::StatusOr<PassResult> ConvertToDialect(Module& module, const Flags& flags, Console& console,
                                            bool is_verified) {
  console.SetActivity("converting");
  const auto start = std::chrono::steady_clock::now();
  const absl::StatusOr<ConvertStats> stats = ConvertModule(module, Llvm(flags.dialect.value_or(0)),
                                                           {.threads = flags.threads,
                                                            .allow_loss = flags.allow_loss,
                                                            .warn = console.warner(),
                                                            .verify_input = !is_verified});
  if (!stats.ok()) return ExplainLoss(stats.status());
  PassResult result;
  result.name = "convert";
  result.changed = true;
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  result.counters = {{"hints dropped", stats->dropped_hints},
                     {"locations optimised out", stats->lost_locations},
                     {"constructs expanded", stats->expansions},
                     {"pointer casts made", stats->pointer_casts}};
  if (flags.verify_each) {
    CFGKIT_RETURN_IF_ERROR(internal::InContext("after conversion", Verify(module, flags.threads)));
  }
  return result;
}

absl::StatusOr<bool> RunPipeline(const Pipeline& pipeline, Module& module, const Flags& flags,
                                 Console& console, std::optional<size_t> one_of_many) {
  PassReporter reporter(module, flags, console, one_of_many);
  PipelineOptions options = PipelineOptionsOf(flags);
  options.verify_input = false;
  options.after_pass = [&](const PassResult& result) { return reporter.AfterPass(result); };
  // Conversion may add loops and split edges, and a pass keeps to the dialect.
  if (flags.converts) {
    CFGKIT_ASSIGN_OR_RETURN(const PassResult result,
                            ConvertToDialect(module, flags, console, /*is_verified=*/true));
    CFGKIT_RETURN_IF_ERROR(options.after_pass(result));
  }
  CFGKIT_RETURN_IF_ERROR(SelectFunction(module, flags, options));
  console.SetActivity("running passes");
  CFGKIT_RETURN_IF_ERROR(ExplainUnstructured(pipeline.Run(module, options).status()));
  reporter.Finish();
  return reporter.changed();
}

absl::Status RunJob(const Pipeline& pipeline, Module& module, const Flags& flags, Console& console,
                    std::optional<size_t> one_of_many,
                    const std::function<absl::StatusOr<bool>(bool)>& should_write,
                    const ByteSink& sink) {
  PassReporter reporter(module, flags, console, one_of_many);
  JobCosts costs;
  JobOptions options = {.pipeline = PipelineOptionsOf(flags),
                        .write = WriteOptionsOf(flags, console),
                        .costs = flags.time_passes ? &costs : nullptr};
  bool input_reported = false;
  const auto report_input = [&] {
    if (std::exchange(input_reported, true)) return;
    console.ReportTime("read", costs.read_seconds);
    console.ReportHeap(costs.heap_bytes);
    console.ReportTime("verify", costs.verify_seconds);
  };
  options.pipeline.after_pass = [&](const PassResult& result) {
    report_input();
    return reporter.AfterPass(result);
  };
  absl::StatusOr<bool> is_written = false;
  options.should_write = [&](std::span<const PassResult>) {
    report_input();
    reporter.Finish();
    return is_written = should_write(reporter.changed());
  };
  CFGKIT_RETURN_IF_ERROR(SelectFunction(module, flags, options.pipeline));
  console.SetActivity("running passes");
  const absl::Status status = RunAndWrite(module, pipeline, sink, options).status();
  report_input();
  CFGKIT_RETURN_IF_ERROR(ExplainLoss(ExplainUnstructured(status)));
  if (*is_written) console.ReportTime("write", costs.write_seconds);
  return absl::OkStatus();
}

absl::Status EmitModule(const Module& module, const Flags& flags, Console& console, bool as_text,
                        const ByteSink& sink) {
  if (as_text) {
    const PrintOptions options = {
        .threads = flags.threads, .allow_loss = flags.allow_loss, .warn = console.warner()};
    return ExplainLoss(console.Phase("print", [&] { return PrintModule(module, sink, options); }));
  }
  const WriteOptions options = WriteOptionsOf(flags, console);
  return ExplainLoss(console.Phase("write", [&] { return WriteModule(module, sink, options); }));
}

}  // namespace cfgkit::cli
