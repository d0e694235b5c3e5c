#include "benchmarks/workloads.h"

#include <cstdint>
#include <string>
#include <utility>

#include "bitcode/assembly/parser.h"
#include "bitcode/write/writer.h"
#include "cfg/graph/graph.h"
#include "cfg/support/status_macros.h"
#include "cfg/testing/random_machine.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/test_graphs.h"
#include "passes/pipeline.h"

namespace cfgkit::benchmarks {
namespace {

constexpr uint32_t kShapeBlocks = 10000;

// Each even node may skip the next.
Graph Chain() {
  Graph graph;
  for (Node node = 0; node < kShapeBlocks; ++node) {
    graph.AddNode();
    graph.AddSuccessor(node + 1);
    if (node % 2 == 0) graph.AddSuccessor(node + 2);
  }
  graph.AddNode();
  return graph;
}

// Each node goes on to the next, or to the last.
Graph Join() {
  Graph graph;
  for (Node node = 0; node < kShapeBlocks; ++node) {
    graph.AddNode();
    graph.AddSuccessor(node + 1);
    graph.AddSuccessor(kShapeBlocks);
  }
  graph.AddNode();
  return graph;
}

}  // namespace

absl::StatusOr<std::vector<Input>> GeneratedWorkloads() {
  constexpr uint32_t kLoopDepth = 200;
  const std::pair<const char*, Graph> shapes[] = {
      {"chain", Chain()},
      {"join", Join()},
      {"irreducible", NestedLoops(kLoopDepth, /*side_entries=*/true)},
  };
  std::vector<Input> inputs;
  for (const auto& [name, graph] : shapes) {
    const std::string text = testing::RandomProgram(graph, /*seed=*/1, {.metadata = false});
    CFGKIT_ASSIGN_OR_RETURN(const Module module, ParseAssembly(text));
    CFGKIT_ASSIGN_OR_RETURN(std::string bytes, WriteModule(module));
    inputs.push_back(Input::Own(std::move(bytes), name));
  }
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline promote, Pipeline::Parse("mem2reg"));
  for (const uint32_t states : {200, 2000}) {
    CFGKIT_ASSIGN_OR_RETURN(Module module,
                            ParseAssembly(testing::RandomMachine(/*seed=*/1, {.states = states})));
    CFGKIT_RETURN_IF_ERROR(promote.Run(module, {}).status());
    CFGKIT_ASSIGN_OR_RETURN(std::string bytes, WriteModule(module));
    inputs.push_back(Input::Own(std::move(bytes), "machine" + std::to_string(states)));
  }
  return inputs;
}

}  // namespace cfgkit::benchmarks
