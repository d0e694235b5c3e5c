// Times each stage from bitcode to bitcode, on the given files or else on generated ones.
// The benchmarks named growth/... then run one pass on one shape, at two sizes.
//
//   bazel run //benchmarks -- [--benchmark_filter=REGEX] [/path/to/FILE...]

#include <functional>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "benchmark/benchmark.h"
#include "benchmarks/growth_shapes.h"
#include "benchmarks/workloads.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "bitcode/load/input.h"
#include "bitcode/load/load.h"
#include "bitcode/stream/cursor.h"
#include "bitcode/write/writer.h"
#include "cfg/graph/regions.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/verifier.h"
#include "cfg/support/status_macros.h"
#include "passes/pipeline.h"
#include "tools/job/job.h"

namespace cfgkit::benchmarks {
namespace {

using benchmark::State;

absl::StatusOr<Module> Load(const Input& input, const ReadOptions& options = {}) {
  return LoadModule(input, {.module = 0, .read = options});
}

absl::Status Discard(std::string_view /*bytes*/) { return absl::OkStatus(); }

// Decodes every record and builds nothing: the floor under reading.
absl::Status Decode(State& state, const Input& input) {
  const ModuleFile file(input);
  CFGKIT_RETURN_IF_ERROR(file.status());
  while (state.KeepRunning()) {
    Cursor cursor(file.modules().front().stream);
    while (cursor.Next() != Entry::kEnd) benchmark::DoNotOptimize(cursor.record());
    CFGKIT_RETURN_IF_ERROR(cursor.status());
  }
  return absl::OkStatus();
}

template <bool kLazy, int kThreads>
absl::Status Read(State& state, const Input& input) {
  while (state.KeepRunning()) {
    const absl::StatusOr<Module> module = Load(input, {.lazy = kLazy, .threads = kThreads});
    CFGKIT_RETURN_IF_ERROR(module.status());
    state.counters["heap"] = module->HeapBytes();
  }
  return absl::OkStatus();
}

// Times `work` on a module that it leaves as it is.
template <typename Work>
absl::Status Repeat(State& state, const Input& input, Work work) {
  CFGKIT_ASSIGN_OR_RETURN(const Module module, Load(input));
  CFGKIT_RETURN_IF_ERROR(Verify(module));
  while (state.KeepRunning()) CFGKIT_RETURN_IF_ERROR(work(module));
  return absl::OkStatus();
}

absl::Status Check(State& state, const Input& input) {
  return Repeat(state, input, [](const Module& module) { return Verify(module); });
}

absl::Status Print(State& state, const Input& input) {
  return Repeat(state, input, [](const Module& module) { return PrintModule(module, Discard); });
}

absl::Status Write(State& state, const Input& input) {
  return Repeat(state, input, [](const Module& module) { return WriteModule(module, Discard); });
}

// From bytes to bytes, with one trip for each function.
absl::Status WholeJob(State& state, const Input& input) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, Pipeline::Parse("structurizecfg<shader>"));
  const JobOptions options = {.pipeline = {.allow_unstructured = true}, .load = {.module = 0}};
  while (state.KeepRunning()) {
    CFGKIT_RETURN_IF_ERROR(RunAndWrite(input, pipeline, Discard, options).status());
  }
  return absl::OkStatus();
}

// Times the passes alone, each time on a fresh module.
absl::Status RunPasses(State& state, const Input& input, std::string_view passes) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline pipeline, Pipeline::Parse(passes));
  CFGKIT_ASSIGN_OR_RETURN(Module module, Load(input));
  CFGKIT_RETURN_IF_ERROR(Verify(module));
  while (state.KeepRunning()) {
    CFGKIT_RETURN_IF_ERROR(
        pipeline.Run(module, {.verify_input = false, .allow_unstructured = true}).status());
    state.PauseTiming();
    state.counters["heap"] = module.HeapBytes();
    CFGKIT_ASSIGN_OR_RETURN(module, Load(input));
    state.ResumeTiming();
  }
  return absl::OkStatus();
}

absl::Status Grow(State& state, const GrowthCase& growth) {
  CFGKIT_ASSIGN_OR_RETURN(const Module module, ParseAssembly(Expand(growth, state.range())));
  CFGKIT_ASSIGN_OR_RETURN(std::string bytes, WriteModule(module));
  const Input input = Input::Own(std::move(bytes), std::string(growth.shape.name));
  if (growth.work != kFindRegions) return RunPasses(state, input, growth.work);
  const Graph graph = FlowGraph(*module.body(module.FindGlobal("f")));
  while (state.KeepRunning()) benchmark::DoNotOptimize(FindRegions(graph));
  return absl::OkStatus();
}

void RegisterGrowth(absl::Status& first_error) {
  for (const GrowthCase& growth : GrowthCases()) {
    const auto measure = [&growth, &first_error](State& state) {
      const absl::Status status = Grow(state, growth);
      first_error.Update(status);
      if (!status.ok()) state.SkipWithError(status.ToString().c_str());
    };
    const std::string name =
        "growth/" + std::string(growth.shape.name) + "/" + std::string(growth.work);
    benchmark::RegisterBenchmark(name.c_str(), measure)
        ->Arg(1000)
        ->Arg(10000)
        ->Unit(benchmark::kMillisecond);
  }
}

using Stage = std::function<absl::Status(State&, const Input&)>;

std::vector<std::pair<std::string, Stage>> Stages() {
  std::vector<std::pair<std::string, Stage>> stages = {
      {"decode", Decode},
      {"open", Read</*kLazy=*/true, 1>},
      {"read", Read</*kLazy=*/false, 1>},
      {"read_two_threads", Read</*kLazy=*/false, 2>},
      {"verify", Check},
      {"print", Print},
      {"write", Write},
      {"job", WholeJob},
  };
  for (const std::string target : {"wasm", "shader", "r600", "simt"}) {
    stages.emplace_back("structurize_" + target, [target](State& state, const Input& input) {
      return RunPasses(state, input, "structurizecfg<" + target + ">");
    });
  }
  for (const std::string pass :
       {"mem2reg", "simplifycfg", "jump-threading", "dfa-jump-threading"}) {
    stages.emplace_back(
        pass, [pass](State& state, const Input& input) { return RunPasses(state, input, pass); });
  }
  return stages;
}

absl::Status Run(std::span<char*> paths) {
  std::vector<Input> inputs;
  for (const char* path : paths) {
    CFGKIT_ASSIGN_OR_RETURN(Input input, Input::FromFile(path));
    inputs.push_back(std::move(input));
  }
  if (inputs.empty()) {
    CFGKIT_ASSIGN_OR_RETURN(inputs, GeneratedWorkloads());
  }
  absl::Status first_error;
  for (const Input& input : inputs) {
    for (const auto& [name, stage] : Stages()) {
      const auto measure = [&input, &first_error, stage = stage](State& state) {
        const absl::Status status = stage(state, input);
        first_error.Update(status);
        if (!status.ok()) return state.SkipWithError(status.ToString().c_str());
        state.SetBytesProcessed(state.iterations() * input.bytes().size());
      };
      const std::string file = input.name().substr(input.name().rfind('/') + 1);
      benchmark::RegisterBenchmark(absl::StrCat(name, "/", file).c_str(), measure)
          ->Unit(benchmark::kMillisecond)
          ->UseRealTime();
    }
  }
  if (paths.empty()) RegisterGrowth(first_error);
  benchmark::RunSpecifiedBenchmarks();
  return first_error;
}

}  // namespace
}  // namespace cfgkit::benchmarks

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  const absl::Status status = cfgkit::benchmarks::Run({argv + 1, argv + argc});
  if (!status.ok()) std::cerr << status.message() << "\n";
  return status.ok() ? 0 : 1;
}
