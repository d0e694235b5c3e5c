// The C API's structured trees.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cfg/graph/structure/print_tree.h"
#include "cfg/graph/structure/structurizer.h"
#include "passes/structurize/function_tree.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

struct cfgkit_tree {
  cfgkit::Tree tree;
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

std::optional<Capabilities> TargetNamed(const char* name, char** error) {
  const std::optional<Capabilities> target = FindTarget(name);
  if (target) return target;
  std::string message = "there is no target '" + std::string(name) + "'; choose one of:";
  for (const NamedTarget& known : kTargets) message.append(" ").append(known.name);
  Succeeded(absl::InvalidArgumentError(message), error);
  return std::nullopt;
}

}  // namespace

extern "C" {

cfgkit_tree* cfgkit_structurize_graph(const cfgkit_graph* graph, const char* target, char** error) {
  const std::optional<Capabilities> capabilities = TargetNamed(target, error);
  if (!capabilities) return nullptr;
  Graph copy;
  std::vector<NodeTraits> traits;
  for (Node node = 0; node < graph->node_count; ++node) {
    copy.AddNode({graph->successors + copy.edge_count(), graph->successor_counts[node]});
    const uint32_t flags = graph->flags != nullptr ? graph->flags[node] : 0;
    traits.push_back({.convergent = (flags & CFGKIT_NODE_CONVERGENT) != 0,
                      .uniform = (flags & CFGKIT_NODE_UNIFORM) != 0});
  }
  absl::StatusOr<Tree> tree = Structurize(copy, {.target = *capabilities, .traits = traits});
  return Succeeded(tree.status(), error) ? new cfgkit_tree{*std::move(tree)} : nullptr;
}

cfgkit_tree* cfgkit_structurize_function(cfgkit_value function, const char* target, char** error) {
  if (BodyOf(function) == nullptr) {
    Succeeded(absl::InvalidArgumentError("only a function with a body has a tree"), error);
    return nullptr;
  }
  const std::optional<Capabilities> capabilities = TargetNamed(target, error);
  if (!capabilities) return nullptr;
  return new cfgkit_tree{FunctionTree(ViewOf(Inside(function)), *capabilities).tree()};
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
