#include "cfg/graph/structure/structurizer.h"

#include <memory>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "cfg/graph/check_graph.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/clones.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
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
  for (const NodeTraits& traits : options.traits) {
    if (traits.token_source != kNoNode && traits.token_source >= graph.size()) {
      return absl::InvalidArgumentError(
          absl::StrCat("a token comes from node ", traits.token_source, ", which the graph lacks"));
    }
  }
  if (const FrequencyHints* hints = options.hints;
      hints != nullptr &&
      ((!hints->weights.empty() && hints->weights.size() != graph.edge_count()) ||
       (!hints->cold.empty() && hints->cold.size() != graph.size()))) {
    return absl::InvalidArgumentError("the hints are not one for each edge and each node");
  }
  return internal::CheckGraph(graph);
}

}  // namespace

absl::StatusOr<Tree> Structurize(const Graph& graph, const TreeOptions& options) {
  Tree tree;
  CFGKIT_RETURN_IF_ERROR(Structurizer().Run(graph, options, tree));
  return tree;
}

Structurizer::Structurizer() : maker_(std::make_unique<nesting::TreeMaker>()) {}
Structurizer::Structurizer(Structurizer&&) noexcept = default;
Structurizer& Structurizer::operator=(Structurizer&&) noexcept = default;
Structurizer::~Structurizer() = default;

absl::Status Structurizer::Run(const Graph& graph, const TreeOptions& options, Tree& tree) {
  CFGKIT_RETURN_IF_ERROR(CheckInput(graph, options));
  maker_->Draft(graph, options);
  if (options.clone_budget > 0 && maker_->draft().test_count() > 0) {
    CFGKIT_RETURN_IF_ERROR(nesting::RefineWithClones(graph, options, *maker_));
  } else {
    CFGKIT_RETURN_IF_ERROR(maker_->Refine(graph, options));
  }
  std::swap(tree, maker_->tree());
  return absl::OkStatus();
}

}  // namespace cfgkit
