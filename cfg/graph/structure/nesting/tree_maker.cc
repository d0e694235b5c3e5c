#include "cfg/graph/structure/nesting/tree_maker.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/str_cat.h"

namespace cfgkit::nesting {
namespace {

bool IsBareBranch(const Tree& tree, TreeIndex index) {
  if (tree[index + 1].op != TreeOp::kArm || tree.IsSwitch(index)) return false;
  for (TreeIndex inner = index + 1; inner < tree[index].end; ++inner) {
    const TreeOp op = tree[inner].op;
    if (op != TreeOp::kArm && op != TreeOp::kBreak && op != TreeOp::kContinue) return false;
  }
  return true;
}

}  // namespace

uint32_t DepthOf(const Tree& tree, bool counts_bare_branches) {
  const auto is_level = [&](TreeIndex index) {
    const TreeOp op = tree[index].op;
    return op != TreeOp::kArm && op != TreeOp::kContinuing && !tree.children(index).empty() &&
           (counts_bare_branches || !IsBareBranch(tree, index));
  };
  uint32_t depth = 0;
  uint32_t deepest = 0;
  tree.Walk([&](TreeIndex index) { deepest = std::max(deepest, depth += is_level(index)); },
            [&](TreeIndex index) { depth -= is_level(index); });
  return deepest;
}

void TreeMaker::Build(const Graph& graph, const TreeOptions& options,
                      const Frequencies* frequencies, const Flattening& flattening) {
  builder_.Place(graph, options, flattening);
  Write(graph, options, frequencies);
}

void TreeMaker::Write(const Graph& graph, const TreeOptions& options,
                      const Frequencies* frequencies) {
  builder_.Write(graph, options, frequencies);
  has_tree_ = false;
}

bool TreeMaker::WriteUnlessItFits(const Graph& graph, const TreeOptions& options) {
  if (!options.exits_last && proof_.Holds(builder_.view(), builder_.placement(), options.target)) {
    return false;
  }
  Write(graph, options, nullptr);
  return true;
}

Tree& TreeMaker::tree() {
  if (!std::exchange(has_tree_, true)) builder_.Finish(tree_);
  return tree_;
}

absl::Status TreeMaker::Refine(const Graph& graph, const TreeOptions& options) {
  if (!has_long_row()) return LimitDepth(graph, options, nullptr);
  if (!builder_.has_loops()) cycles_.Compute(graph);
  const FrequencyHints none;
  frequencies_.Compute(graph, builder_.has_loops() ? builder_.cycles() : cycles_,
                       options.hints != nullptr ? *options.hints : none);
  Write(graph, options, &frequencies_);
  return LimitDepth(graph, options, &frequencies_);
}

// Tries the forms from the cheapest to run to the flattest.
absl::Status TreeMaker::LimitDepth(const Graph& graph, const TreeOptions& options,
                                   const Frequencies* frequencies) {
  const uint32_t limit = options.max_depth;
  if (limit == kAnyDepth || DepthOf(tree()) <= limit) return absl::OkStatus();
  uint32_t loop_depth = 0;
  for (Cycle cycle = 0; builder_.has_loops() && cycle < builder_.cycles().size(); ++cycle) {
    loop_depth = std::max(loop_depth, builder_.cycles().depth(cycle));
  }
  using Kind = Flattening::Kind;
  const Flattening forms[] = {{},
                              {Kind::kLoose, kAnyDepth},
                              {Kind::kLoose, limit},
                              {Kind::kLoose, limit - limit / 4},
                              {Kind::kLoose, limit / 3},
                              {Kind::kStrict, limit}};
  // A graph that was flattened before must be seen to fit, so forms without tests come first.
  const bool may_fit = builder_.test_count() == 0;
  for (const bool counts_bare_branches : {true, false}) {
    for (const bool allows_tests : {false, true}) {
      for (const Flattening& form : forms) {
        if (loop_depth > limit || (!allows_tests && !may_fit)) break;
        Build(graph, options, form.is_strict() ? nullptr : frequencies, form);
        if ((allows_tests || builder_.test_count() == 0) &&
            DepthOf(tree(), counts_bare_branches) <= limit)
          return absl::OkStatus();
      }
    }
  }
  return absl::FailedPreconditionError(
      loop_depth > limit
          ? absl::StrCat("its loops nest ", loop_depth, " deep, and the limit is ", limit)
          : absl::StrCat("its loops nest ", loop_depth, " deep, so with the branches in them it ",
                         "needs a depth of ", loop_depth + 2, ", and the limit is ", limit));
}

}  // namespace cfgkit::nesting
