// A compiler with an IR of its own structurizes its own graph, and prints C without `goto`.

#include <cstdint>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cfg/graph/structure/structurizer.h"

namespace {

using cfgkit::Tree;
using cfgkit::TreeIndex;
using cfgkit::TreeNode;
using cfgkit::TreeOp;

// Our IR. A block with two successors goes to the first if its condition holds.
struct Block {
  std::string_view code;
  std::string_view condition;
  std::vector<uint32_t> successors;
};

// Counts the steps of Collatz's sequence, and gives up after 100. The loop has several entries.
std::vector<Block> Collatz() {
  return {
      /* 0 */ {"steps = 0;", "n % 2 == 0", {1, 2}},
      /* 1 */ {"n /= 2; ++steps;", "n % 2 == 0 && n != 0", {1, 2}},
      /* 2 */ {"", "n <= 1", {5, 3}},
      /* 3 */ {"n = 3 * n + 1; ++steps;", "steps < 100", {1, 4}},
      /* 4 */ {"steps = -1;", "", {5}},
      /* 5 */ {"return steps;", "", {}},
  };
}

absl::StatusOr<Tree> Structurize(std::span<const Block> blocks) {
  cfgkit::Graph graph;
  for (const Block& block : blocks) graph.AddNode(block.successors);
  // As in C, `break` and `continue` name the innermost loop.
  return cfgkit::Structurize(graph, {.target = cfgkit::kR600Target});
}

std::string ArmHead(std::span<const Block> blocks, const Tree& tree, TreeIndex index) {
  const TreeNode& arm = tree[index];
  const TreeNode& parent = tree[arm.parent];
  if (tree.next_sibling(index) == cfgkit::kNoTreeIndex) return "else {";
  if (parent.op == TreeOp::kTest) {
    return "if (selector >= " + std::to_string(arm.values.low) +
           " && selector <= " + std::to_string(arm.values.high) + ") {";
  }
  const Block& block = blocks[parent.block];
  const std::string condition(block.condition);
  return arm.block == block.successors[0] ? "if (" + condition + ") {"
                                          : "if (!(" + condition + ")) {";
}

void PrintBody(std::span<const Block> blocks, const Tree& tree) {
  std::string indent = "  ";
  const auto line = [&](std::string_view text) {
    if (text == "}") indent.resize(indent.size() - 2);
    if (!text.empty()) std::cout << indent << text << "\n";
    if (text.ends_with('{')) indent += "  ";
  };
  const auto enter = [&](TreeIndex index) {
    const TreeNode& node = tree[index];
    if (node.op == TreeOp::kBlock) line(blocks[node.block].code);
    if (node.op == TreeOp::kArm) line(ArmHead(blocks, tree, index));
    if (node.op == TreeOp::kLoop) line("while (1) {");
    if (node.op == TreeOp::kBreak) line("break;");
    if (node.op == TreeOp::kContinue) line("continue;");
    if (node.op == TreeOp::kSet) line("selector = " + std::to_string(node.values.low) + ";");
  };
  const auto leave = [&](TreeIndex index) {
    if (tree[index].op == TreeOp::kArm || tree[index].op == TreeOp::kLoop) line("}");
  };
  tree.Walk(enter, leave);
}

}  // namespace

int main() {
  const std::vector<Block> blocks = Collatz();
  const absl::StatusOr<Tree> tree = Structurize(blocks);
  if (!tree.ok()) {
    std::cerr << tree.status().message() << "\n";
    return 1;
  }
  std::cout << "int collatz(unsigned n) {\n  int steps, selector = 0;\n";
  PrintBody(blocks, *tree);
  std::cout << "}\n";
}
