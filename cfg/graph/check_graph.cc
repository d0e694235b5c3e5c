#include "cfg/graph/check_graph.h"

#include "absl/strings/str_cat.h"

namespace cfgkit::internal {

absl::Status CheckGraph(const Graph& graph) {
  if (graph.is_complete()) return absl::OkStatus();
  for (Node node = 0; node < graph.size(); ++node) {
    for (Node to : graph.successors(node)) {
      if (to < graph.size()) continue;
      return absl::InvalidArgumentError(absl::StrCat(
          "node ", node, " has successor ", to, ", but the graph has ", graph.size(), " nodes"));
    }
  }
  return absl::OkStatus();
}

}  // namespace cfgkit::internal
