// The C API's structured trees, and their constructs.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cfg/graph/structure/print_tree.h"
#include "cfg/graph/structure/structurizer.h"
#include "passes/structurize/function_tree.h"
#include "passes/structurize/structurize.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/graphs.h"
#include "tools/c_api/handles.h"

struct cfgkit_tree {
  cfgkit::Tree tree;
  std::vector<cfgkit_construct> constructs = {};
};

namespace cfgkit::c_api {
namespace {

static_assert(kNoNode == CFGKIT_NONE);
static_assert(kNoTreeIndex == CFGKIT_NONE);

cfgkit_tree_op OpOf(TreeOp op) {
  switch (op) {
    case TreeOp::kBlock:
      return CFGKIT_TREE_BLOCK;
    case TreeOp::kTest:
      return CFGKIT_TREE_TEST;
    case TreeOp::kArm:
      return CFGKIT_TREE_ARM;
    case TreeOp::kLoop:
      return CFGKIT_TREE_LOOP;
    case TreeOp::kContinuing:
      return CFGKIT_TREE_CONTINUING;
    case TreeOp::kScope:
      return CFGKIT_TREE_SCOPE;
    case TreeOp::kBreak:
      return CFGKIT_TREE_BREAK;
    case TreeOp::kContinue:
      return CFGKIT_TREE_CONTINUE;
    case TreeOp::kReturn:
      return CFGKIT_TREE_RETURN;
    case TreeOp::kSet:
      return CFGKIT_TREE_SET;
  }
  return CFGKIT_TREE_NONE;
}

std::optional<Capabilities> TargetOf(const cfgkit_tree_options& options, char** error) {
  if (std::optional<Capabilities> target = FindTarget(options.target)) {
    target->selector_switch |= options.selector_switch;
    return target;
  }
  std::string message = "there is no target '" + std::string(options.target) + "'; choose one of:";
  for (const NamedTarget& known : kTargets) message.append(" ").append(known.name);
  Fail(message, error);
  return std::nullopt;
}

std::optional<uint32_t> MaxDepthOf(const cfgkit_tree_options& options) {
  return options.max_depth != 0 ? std::optional(options.max_depth) : std::nullopt;
}

cfgkit_tree_options OptionsFor(const char* target) {
  cfgkit_tree_options options = {};
  options.target = target;
  return options;
}

std::vector<cfgkit_construct> ConstructsOf(cfgkit_value function, const StructurizeResult& result) {
  const auto index = [&](BlockId block) {
    return cfgkit_block_index(Wrap(Inside(function), block));
  };
  std::vector<cfgkit_construct> constructs;
  for (const Construct& each : result.constructs) {
    constructs.push_back({Literal(NameOf(each.kind)), index(each.header), index(each.merge),
                          index(each.continue_target)});
  }
  return constructs;
}

}  // namespace

extern "C" {

cfgkit_tree* cfgkit_structurize_graph(const cfgkit_graph* graph, const char* target, char** error) {
  const cfgkit_tree_options options = OptionsFor(target);
  return cfgkit_structurize_graph_with(graph, &options, error);
}

cfgkit_tree* cfgkit_structurize_function(cfgkit_value function, const char* target, char** error) {
  const cfgkit_tree_options options = OptionsFor(target);
  return cfgkit_structurize_function_with(function, &options, error);
}

cfgkit_tree* cfgkit_structurize_graph_with(const cfgkit_graph* graph,
                                           const cfgkit_tree_options* options, char** error) {
  const std::optional<Capabilities> target = TargetOf(*options, error);
  Graph copy;
  if (!target || !CopyGraph(*graph, copy, error)) return nullptr;
  std::vector<NodeTraits> traits;
  for (Node node = 0; node < graph->node_count; ++node) {
    const uint32_t flags = graph->flags != nullptr ? graph->flags[node] : 0;
    traits.push_back({.convergent = (flags & CFGKIT_NODE_CONVERGENT) != 0,
                      .uniform = (flags & CFGKIT_NODE_UNIFORM) != 0});
  }
  absl::StatusOr<Tree> tree =
      Structurize(copy, {.target = *target,
                         .traits = traits,
                         .clone_budget = options->clone_budget,
                         .max_depth = MaxDepthOf(*options).value_or(kAnyDepth)});
  return Succeeded(tree.status(), error) ? new cfgkit_tree{*std::move(tree)} : nullptr;
}

cfgkit_tree* cfgkit_structurize_function_with(cfgkit_value function,
                                              const cfgkit_tree_options* options, char** error) {
  const std::optional<Capabilities> target = TargetOf(*options, error);
  if (!target || !ReadyToAnalyse(function, error)) return nullptr;
  const FunctionTree found(ViewOf(Inside(function)), *target, options->clone_budget,
                           MaxDepthOf(*options).value_or(kAnyDepth));
  return Succeeded(found.status(), error) ? new cfgkit_tree{found.tree()} : nullptr;
}

cfgkit_tree* cfgkit_rewrite_function(cfgkit_module* module, cfgkit_value function,
                                     const cfgkit_tree_options* options, bool unique_blocks,
                                     char** error) {
  const std::optional<Capabilities> target = TargetOf(*options, error);
  if (!target ||
      !Require(function.handle.module == module, "that is no function of this module", error) ||
      !ReadyToAnalyse(function, error)) {
    return nullptr;
  }
  const GlobalId id = IdOf(function).global();
  const std::string place = "@" + std::string(module->module.global(id).name) + ": ";
  module->NoteNewBlocks();
  FunctionStructurizer structurizer(module->module, {.target = *target,
                                                     .clone_budget = options->clone_budget,
                                                     .list_constructs = true,
                                                     .unique_blocks = unique_blocks,
                                                     .max_depth = MaxDepthOf(*options)});
  const absl::StatusOr<StructurizeResult> result = structurizer.Run(*module->module.body(id));
  if (!result.ok()) module->Empty("a pass failed");
  if (!Succeeded(result.status(), error) ||
      !Require(result->obstacle.empty(), place + "left as it is: " + result->obstacle, error)) {
    return nullptr;
  }
  if (result->changed && result->convergence_undefined) {
    module->Warn(place +
                 "a convergent call in a divergent irreducible cycle has no defined meaning");
  }
  return new cfgkit_tree{result->tree, ConstructsOf(function, *result)};
}

uint32_t cfgkit_construct_count(const cfgkit_tree* tree) { return tree->constructs.size(); }

cfgkit_construct cfgkit_construct_at(const cfgkit_tree* tree, uint32_t index) {
  if (index >= tree->constructs.size()) return {"", CFGKIT_NONE, CFGKIT_NONE, CFGKIT_NONE};
  return tree->constructs[index];
}

void cfgkit_tree_destroy(cfgkit_tree* tree) { delete tree; }

uint32_t cfgkit_tree_size(const cfgkit_tree* tree) { return tree->tree.size(); }

cfgkit_tree_node cfgkit_tree_node_at(const cfgkit_tree* tree, uint32_t index) {
  if (index >= tree->tree.size()) return {};
  const TreeNode& node = tree->tree[index];
  return {OpOf(node.op),   node.block,       node.label,  node.selector,
          node.values.low, node.values.high, node.parent, node.end};
}

char* cfgkit_tree_print(const cfgkit_tree* tree) { return Export(TreeToText(tree->tree)); }

}  // extern "C"
}  // namespace cfgkit::c_api
