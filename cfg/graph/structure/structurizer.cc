#include "cfg/graph/structure/structurizer.h"

#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/graph/check_graph.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/clones.h"
#include "cfg/graph/structure/nesting/tree_builder.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

absl::Status CheckInput(const Graph& graph, const TreeOptions& options) {
  if (graph.size() == 0) return absl::InvalidArgumentError("the graph has no entry node");
  if (!options.traits.empty() && options.traits.size() != graph.size()) {
    return absl::InvalidArgumentError(absl::StrCat("the graph has ", graph.size(),
                                                   " nodes, but there are traits for ",
                                                   options.traits.size()));
  }
  return internal::CheckGraph(graph);
}

}  // namespace

absl::StatusOr<Tree> Structurize(const Graph& graph, const TreeOptions& options) {
  Tree tree;
  CFGKIT_RETURN_IF_ERROR(Structurizer().Run(graph, options, tree));
  return tree;
}

Structurizer::Structurizer() : builder_(std::make_unique<nesting::TreeBuilder>()) {}
Structurizer::Structurizer(Structurizer&&) noexcept = default;
Structurizer& Structurizer::operator=(Structurizer&&) noexcept = default;
Structurizer::~Structurizer() = default;

absl::Status Structurizer::Run(const Graph& graph, const TreeOptions& options, Tree& tree) {
  CFGKIT_RETURN_IF_ERROR(CheckInput(graph, options));
  builder_->Build(graph, options);
  builder_->Finish(tree);
  if (options.clone_budget > 0 && builder_->test_count() > 0) {
    nesting::CloneSmallJoins(graph, options, *builder_, tree);
  }
  return absl::OkStatus();
}

}  // namespace cfgkit
