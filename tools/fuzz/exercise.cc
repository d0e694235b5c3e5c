#include "tools/fuzz/exercise.h"

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <iterator>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/input.h"
#include "bitcode/load/load.h"
#include "bitcode/lto/llvm_digests.h"
#include "bitcode/write/writer.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"
#include "passes/convert/convert.h"
#include "passes/pass_table.h"
#include "passes/pipeline.h"
#include "tools/job/job.h"

namespace cfgkit::fuzz {
namespace {

constexpr std::string_view kTargets[] = {"shader", "wasm", "r600", "simt"};
const PrintOptions kPrintOptions = {.max_expansion_bytes = size_t{1} << 20, .allow_loss = true};

// Whether the step went through. Only a stated limit may stop it.
bool Require(std::string_view step, const absl::Status& status) {
  if (status.ok() || absl::IsResourceExhausted(status)) return status.ok();
  std::fprintf(stderr, "%s failed: %s\n", std::string(step).c_str(), status.ToString().c_str());
  std::abort();
}

absl::Status Print(const Module& module) {
  return PrintModule(
      module, [](std::string_view) { return absl::OkStatus(); }, kPrintOptions);
}

// Some pass of the table, and then the structurizer.
std::string PickPipeline(std::string_view input) {
  const size_t hash = std::hash<std::string_view>()(input);
  const std::string_view pass =
      BuiltInPasses()[hash / std::size(kTargets) % BuiltInPasses().size()]->name;
  return std::string(pass)
      .append(",structurizecfg<")
      .append(kTargets[hash % std::size(kTargets)])
      .append(">");
}

// One input in four goes to some release, which may refuse it.
void Convert(Module& module, std::string_view input) {
  constexpr int kOldest = MajorOf(kOldestConversionTarget);
  constexpr size_t kReleases = MajorOf(kNewestLlvm) + 1 - kOldest;
  const size_t choice = (std::hash<std::string_view>()(input) >> 16) % (4 * kReleases);
  if (choice >= kReleases) return;
  const int release = kOldest + static_cast<int>(choice);
  const std::string step = "converting to " + std::to_string(release);
  const absl::Status status =
      ConvertModule(module, Llvm(release), {.allow_loss = true, .verify_input = false}).status();
  if (absl::IsFailedPrecondition(status) || !Require(step, status)) return;
  Require("verifying after " + step, Verify(module));
  Require("writing after " + step, WriteModule(module, {.allow_loss = true}).status());
}

// The text of what the job writes.
absl::StatusOr<std::string> RunJob(Module& module, const Pipeline& pipeline) {
  std::string bitcode;
  const auto sink = [&](std::string_view piece) {
    bitcode += piece;
    return absl::OkStatus();
  };
  CFGKIT_RETURN_IF_ERROR(RunAndWrite(module, pipeline, sink,
                                     {.pipeline = {.allow_unstructured = true},
                                      .write = {.allow_loss = true, .lto_digests = &kLlvmDigests}})
                             .status());
  const absl::StatusOr<Module> copy = LoadModule(Input::Borrow(bitcode));
  if (!Require("reading the job's output", copy.status())) return copy.status();
  return PrintModule(*copy, kPrintOptions);
}

}  // namespace

void CompareTripsWithPhases(Module& lazy, Module& twin, std::string_view input) {
  const Pipeline pipeline = Pipeline::Parse(PickPipeline(input)).value();
  const absl::StatusOr<std::string> trips = RunJob(lazy, pipeline);
  const absl::Status loaded = LoadAllBodies(twin, /*threads=*/1);
  const absl::StatusOr<std::string> phases = loaded.ok() ? RunJob(twin, pipeline) : loaded;
  if (trips == phases) return;
  std::fprintf(stderr, "in trips:\n%s\nin phases:\n%s\n",
               trips.value_or(trips.status().ToString()).c_str(),
               phases.value_or(phases.status().ToString()).c_str());
  std::abort();
}

void Exercise(Module& module, std::string_view input) {
  Print(module).IgnoreError();
  if (!Verify(module).ok()) return;

  const std::string passes = PickPipeline(input);
  const Pipeline pipeline = Pipeline::Parse(passes).value();
  const absl::Status run = pipeline
                               .Run(module, {.verify_input = false,
                                             .verify_each = true,
                                             .remarks = true,
                                             .allow_unstructured = true})
                               .status();
  // The OpenMP passes refuse a module in which the runtime's names mean something else.
  if (absl::IsFailedPrecondition(run) && passes.starts_with("openmp-")) return;
  if (!Require(passes, run)) return;
  Require("printing", Print(module));

  const absl::StatusOr<std::string> bitcode =
      WriteModule(module, {.allow_loss = true, .lto_digests = &kLlvmDigests});
  if (!Require("writing", bitcode.status())) return;
  absl::StatusOr<Module> copy = LoadModule(Input::Borrow(*bitcode));
  if (Require("reading back", copy.status()) && Require("verifying the copy", Verify(*copy)))
    Convert(*copy, input);
}

}  // namespace cfgkit::fuzz
