// The C API's estimates of how often nodes and blocks run.

#include <cstddef>
#include <vector>

#include "cfg/analysis/frequency_hints.h"
#include "cfg/graph/frequency.h"
#include "cfg/ir/flow_graph.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/graphs.h"
#include "tools/c_api/handles.h"

namespace cfgkit::c_api {

extern "C" {

double* cfgkit_node_frequencies(const cfgkit_graph* graph, const double* weights, size_t* count,
                                char** error) {
  Graph copy;
  if (!CopyGraph(*graph, copy, error)) return nullptr;
  FrequencyHints hints;
  if (weights != nullptr) hints.weights.assign(weights, weights + copy.edge_count());
  for (const double weight : hints.weights) {
    const bool fits = weight >= 0 && weight <= Frequencies::kMost;
    if (!Require(fits, "a weight is not a number from 0 to 1e30", error)) return nullptr;
  }
  const Frequencies frequencies(copy, hints);
  std::vector<double> runs;
  for (Node node = 0; node < copy.size(); ++node) runs.push_back(frequencies.node(node));
  return Export(runs, count);
}

double* cfgkit_block_frequencies(cfgkit_value function, size_t* count, char** error) {
  if (!ReadyToAnalyse(function, error)) return nullptr;
  const IrView ir = ViewOf(Inside(function));
  const Frequencies frequencies(FlowGraph(ir.body()), FindFrequencyHints(ir));
  std::vector<double> runs;
  for (const BlockId block : ir.body().blocks()) runs.push_back(frequencies.node(block.index()));
  return Export(runs, count);
}

}  // extern "C"
}  // namespace cfgkit::c_api
