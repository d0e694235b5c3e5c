// Turns any control-flow graph into structured control flow. It knows no IR:
//
//   cfgkit::Graph graph = {{1, 2}, {2, 3}, {3}, {}};
//   absl::StatusOr<cfgkit::Tree> tree = cfgkit::Structurize(graph, {.target =
//   cfgkit::kWasmTarget});

#ifndef CFG_GRAPH_STRUCTURE_STRUCTURIZER_H_
#define CFG_GRAPH_STRUCTURE_STRUCTURIZER_H_

#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/options.h"  // IWYU pragma: export
#include "cfg/graph/structure/target.h"   // IWYU pragma: export
#include "cfg/graph/structure/tree.h"     // IWYU pragma: export

namespace cfgkit {
namespace nesting {
class TreeMaker;
}  // namespace nesting

// Returns a tree that takes exactly the graph's paths, with only what the target has. Nodes that
// the entry cannot reach are left out, and without a clone budget every other occurs once. Time
// and size are linear in the graph's, but for a step for each loop that an edge enters.
//
// Fails only if the graph is empty or lists a node that it lacks, if the traits or hints do not fit
// it, or if its loops nest too deep for `max_depth`.
absl::StatusOr<Tree> Structurize(const Graph& graph, const TreeOptions& options = {});

// The same, for many graphs: keeps its working memory, and reuses that of `tree`.
class Structurizer {
 public:
  Structurizer();
  Structurizer(Structurizer&&) noexcept;
  Structurizer& operator=(Structurizer&&) noexcept;
  ~Structurizer();

  absl::Status Run(const Graph& graph, const TreeOptions& options, Tree& tree);

 private:
  std::unique_ptr<nesting::TreeMaker> maker_;
};

}  // namespace cfgkit

#endif  // CFG_GRAPH_STRUCTURE_STRUCTURIZER_H_
