#include "cfg/graph/structure/check_tree.h"

#include <cstdint>
#include <string>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/structurizer.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::HasSubstr;

std::string Fault(const Graph& graph, const Tree& tree, const Capabilities& target) {
  return std::string(CheckTree(graph, tree, target).message());
}

// The tree with `leaf` made a `set` that nothing reads, or with its `set` given another value.
Tree Spoil(const Tree& tree, TreeIndex leaf) {
  Tree spoilt;
  tree.Walk(
      [&](TreeIndex index) {
        spoilt.Open(index == leaf ? TreeNode{.op = TreeOp::kSet, .values = {9999, 9999}}
                                  : tree[index]);
      },
      [&](TreeIndex) { spoilt.Close(); });
  return spoilt;
}

TEST(CheckTreeTest, NoticesTheLossOfAnyBlockJumpOrSet) {
  for (uint32_t seed = 0; seed < testing::Scaled(300); ++seed) {
    const Graph graph = RandomGraph(seed, 12);
    const Capabilities& target = kTargets[seed % kTargets.size()].capabilities;
    const Tree tree = Structurize(graph, {.target = target}).value();
    for (TreeIndex index = 0; index < tree.size(); ++index) {
      const TreeOp op = tree[index].op;
      if (op == TreeOp::kArm || op == TreeOp::kContinuing || op == TreeOp::kReturn) continue;
      EXPECT_FALSE(CheckTree(graph, Spoil(tree, index), target).ok()) << seed << " " << index;
    }
  }
}

TEST(CheckTreeTest, NoticesATreeOfAnotherGraph) {
  const Tree tree = Structurize({{1}, {2}, {}}).value();
  EXPECT_THAT(Fault({{2}, {2}, {}}, tree, kShaderTarget), HasSubstr("on the way to block 2"));
  EXPECT_THAT(Fault({{1, 2}, {2}, {}}, tree, kShaderTarget), HasSubstr("successors"));
  EXPECT_THAT(Fault({{1}, {2}, {0}}, tree, kShaderTarget), HasSubstr("on the way to block 0"));
}

TEST(CheckTreeTest, EnforcesEachTargetsRules) {
  const Graph short_circuit = {{1, 3}, {2, 3}, {4}, {4}, {}};
  EXPECT_THAT(Fault(short_circuit, Structurize(short_circuit).value(), kR600Target),
              HasSubstr("scope"));
  const Graph nest = {{1}, {2, 3}, {1, 0}, {}};
  EXPECT_THAT(Fault(nest, Structurize(nest, {.target = kWasmTarget}).value(), kShaderTarget),
              HasSubstr("crosses"));
  const Graph loop = {{1, 2}, {0}, {}};
  EXPECT_THAT(Fault(loop, Structurize(loop).value(), kSimtTarget), HasSubstr("tail exit"));
}

TEST(CheckTreeTest, NoticesALoopThatRunsNoBlock) {
  Tree tree;
  tree.Add({.op = TreeOp::kLoop});
  EXPECT_THAT(Fault({{0}}, tree, kShaderTarget), HasSubstr("without running a block"));
}

}  // namespace
}  // namespace cfgkit
