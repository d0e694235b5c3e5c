// Proves the trees of many graphs, and that rewriting a graph as its tree removes the selectors.

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/structure/check_tree.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
#include "cfg/graph/structure/print_tree.h"
#include "cfg/graph/structure/structurizer.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

size_t CountOf(const Tree& tree, TreeOp op) {
  return std::ranges::count(tree.nodes(), op, &TreeNode::op);
}

class StructurizerPropertyTest : public ::testing::Test {
 protected:
  void Build(const Graph& graph, const TreeOptions& options) {
    ASSERT_EQ(structurizer_.Run(graph, options, tree_), absl::OkStatus()) << ToString(graph);
    const absl::Status proof = CheckTree(graph, tree_, options.target);
    ASSERT_TRUE(proof.ok()) << proof << "\n" << ToString(graph) << "\n" << TreeToText(tree_);
  }

  // `cycles_` are the graph's.
  size_t ExitCount(const Graph& graph) const {
    return std::ranges::count_if(cycles_.order(),
                                 [&](Node node) { return graph.successors(node).empty(); });
  }

  // Proves the graph's tree, and those of its rewrites until one has no selector.
  void Check(const Graph& graph, const Capabilities& target, int max_rewrites) {
    ASSERT_NO_FATAL_FAILURE(Build(graph, {.target = target}));
    cycles_.Compute(graph);
    ASSERT_EQ(CountOf(tree_, TreeOp::kBlock), cycles_.order().size()) << ToString(graph);
    if (target == kWasmTarget) {
      ASSERT_EQ(tree_.HasSelectors(), !cycles_.IsReducible()) << ToString(graph);
    }
    if (!target.early_return && ExitCount(graph) > 2) return;

    Graph current = graph;
    for (int rewrites = 0; tree_.HasSelectors(); ++rewrites) {
      ASSERT_LT(rewrites, max_rewrites) << ToString(graph) << "\n" << TreeToText(tree_);
      if (!target.early_return) Build(current, {.target = target, .exits_last = true});
      wiring_.Compute(current, tree_);
      wiring_.ToGraph(current);
      ASSERT_NO_FATAL_FAILURE(Build(current, {.target = target}));
    }
  }

  // Visits each graph whose nodes are numbered in the order in which they are first named, which
  // is every graph up to renaming, the order of successors and unreachable nodes.
  template <typename Visit>
  void ForEachSmallGraph(uint32_t max_nodes, Visit visit) {
    std::vector<std::pair<Graph, uint32_t>> partial = {{Graph(), 1}};
    while (!partial.empty() && !HasFatalFailure()) {
      const auto [graph, named] = std::move(partial.back());
      partial.pop_back();
      if (graph.size() == named) {
        visit(graph);
        continue;
      }
      const auto extend = [&, &graph = graph](const std::vector<Node>& successors, uint32_t now) {
        partial.emplace_back(graph, now).first.AddNode(successors);
      };
      extend({}, named);
      for (Node first = 0; first < std::min(named + 1, max_nodes); ++first) {
        const uint32_t now = std::max(named, first + 1);
        extend({first}, now);
        for (Node second = first + 1; second < std::min(now + 1, max_nodes); ++second) {
          extend({first, second}, std::max(now, second + 1));
        }
      }
    }
  }

  Structurizer structurizer_;
  Tree tree_;
  CycleNest cycles_;
  internal::Wiring wiring_;
};

Graph SeededGraph(uint32_t seed, uint32_t max_nodes) {
  return seed % 2 == 0 ? RandomGraph(seed, max_nodes) : RandomReducibleGraph(seed, max_nodes);
}

TEST_F(StructurizerPropertyTest, EveryGraphOfUpToFiveNodes) {
  int count = 0;
  ForEachSmallGraph(5, [&](const Graph& graph) {
    ++count;
    for (const NamedTarget& target : kTargets) Check(graph, target.capabilities, 1);
  });
  EXPECT_GT(count, 10'000);
}

TEST_F(StructurizerPropertyTest, SeededGraphs) {
  for (uint32_t seed = 0; seed < testing::Scaled(3000); ++seed) {
    const Graph graph = SeededGraph(seed, seed % 20 < 2 ? 300 : 30);
    for (const NamedTarget& target : kTargets) {
      ASSERT_NO_FATAL_FAILURE(Check(graph, target.capabilities, 2)) << target.name;
    }
  }
}

TEST_F(StructurizerPropertyTest, EveryMixOfCapabilities) {
  for (uint32_t seed = 0; seed < testing::Scaled(8000); ++seed) {
    std::mt19937 random(seed);
    const Capabilities target = {.jumps = static_cast<Jumps>(random() % 4),
                                 .early_return = random() % 2 == 0,
                                 .continuing = random() % 2 == 0,
                                 .single_exit_loops = random() % 2 == 0,
                                 .selector_switch = random() % 2 == 0};
    ASSERT_NO_FATAL_FAILURE(Check(SeededGraph(seed, 25), target, 2)) << "seed " << seed;
  }
}

// A wide switch, most of whose cases lead on to a later one or to the start.
Graph SeededMachine(uint32_t seed) {
  std::mt19937 random(seed);
  const Node size = 8 + random() % 40;
  Graph graph = {{1}, {}};
  for (Node to = 2; to < size; ++to) graph.AddSuccessor(to);
  for (Node node = 2; node + 1 < size; ++node) {
    graph.AddNode();
    for (uint32_t ways = 1 + random() % 2; ways > 0; --ways) {
      const uint32_t kind = random() % 16;
      const Node later = node + 1 + random() % (size - node - 1);
      graph.AddSuccessor(kind < 6    ? later
                         : kind < 9  ? 1
                         : kind < 15 ? size - 1
                                     : 1 + random() % node);
    }
  }
  graph.AddNode();
  return graph;
}

TEST_F(StructurizerPropertyTest, MachinesGetSwitchesOnlyWhereTheTargetHasThem) {
  int switches = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(600); ++seed) {
    Capabilities target = kTargets[seed % 4].capabilities;
    target.selector_switch = seed % 3 != 0;
    ASSERT_NO_FATAL_FAILURE(Build(SeededMachine(seed), {.target = target})) << "seed " << seed;
    for (TreeIndex index = 0; index < tree_.size(); ++index) {
      switches += tree_[index].op == TreeOp::kTest && tree_.IsSwitch(index);
    }
  }
  EXPECT_GT(switches, testing::Scaled(100));
}

TEST_F(StructurizerPropertyTest, TwoLevelsMoreThanTheLoopsAreEnough) {
  int flattened = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(1200); ++seed) {
    const Graph graph = SeededGraph(seed, 50);
    cycles_.Compute(graph);
    uint32_t loop_depth = 0;
    for (Cycle cycle = 0; cycle < cycles_.size(); ++cycle)
      loop_depth = std::max(loop_depth, cycles_.depth(cycle));
    TreeOptions options = {.target = kTargets[seed / 2 % 4].capabilities};
    ASSERT_NO_FATAL_FAILURE(Build(graph, options));
    options.max_depth = loop_depth + 2 + seed / 8 % 4;
    flattened += nesting::DepthOf(tree_) > options.max_depth;
    ASSERT_NO_FATAL_FAILURE(Build(graph, options)) << "seed " << seed;
    ASSERT_LE(nesting::DepthOf(tree_), options.max_depth) << "seed " << seed << "\n"
                                                          << TreeToText(tree_);
    options.exits_last = !options.target.early_return;
    if (options.exits_last && ExitCount(graph) <= 2) {
      ASSERT_NO_FATAL_FAILURE(Build(graph, options)) << "seed " << seed;
      wiring_.Compute(graph, tree_);
      for (Node node = 1; node < wiring_.size(); ++node)
        ASSERT_NE(wiring_.node(node).first_in, internal::kNoWire) << TreeToText(tree_);
    }
    if (loop_depth == 0) continue;
    options.max_depth = loop_depth - 1;
    ASSERT_FALSE(structurizer_.Run(graph, options, tree_).ok());
  }
  EXPECT_GT(flattened, testing::Scaled(200));
}

TEST_F(StructurizerPropertyTest, AUserOfATokenIsInsideItsLoop) {
  int held = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(1500); ++seed) {
    const Graph graph = SeededGraph(seed, 25);
    cycles_.Compute(graph);
    const DominatorTree dominators(graph);
    std::vector<NodeTraits> traits(graph.size());
    for (Node node : cycles_.order()) {
      Node source = node;
      while (source != kNoNode &&
             (!cycles_.IsHeader(source) || cycles_.Contains(cycles_.innermost(source), node))) {
        source = dominators.parent(source);
      }
      if ((node + seed) % 3 == 0) traits[node] = {.convergent = true, .token_source = source};
    }
    ASSERT_NO_FATAL_FAILURE(
        Build(graph, {.target = kTargets[seed / 2 % 4].capabilities, .traits = traits}));
    for (const TreeNode& node : tree_.nodes()) {
      if (node.op != TreeOp::kBlock || traits[node.block].token_source == kNoNode) continue;
      TreeIndex outer = node.parent;
      while (outer != kNoTreeIndex && (tree_[outer].op != TreeOp::kLoop ||
                                       tree_[outer].block != traits[node.block].token_source)) {
        outer = tree_[outer].parent;
      }
      ASSERT_NE(outer, kNoTreeIndex) << "seed " << seed;
      ++held;
    }
  }
  EXPECT_GT(held, testing::Scaled(300));
}

TEST_F(StructurizerPropertyTest, MarksAndClonesKeepThePathsAndTheBudget) {
  size_t clones = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(4000); ++seed) {
    std::mt19937 random(seed);
    const Graph graph = SeededGraph(seed, 25);
    std::vector<NodeTraits> traits(graph.size());
    for (NodeTraits& node : traits) {
      node = {.size = static_cast<uint32_t>(1 + random() % 4),
              .convergent = random() % 16 == 0,
              .uniform = random() % 4 != 0};
    }
    const auto budget = static_cast<uint32_t>(random() % 12);
    ASSERT_NO_FATAL_FAILURE(Build(
        graph,
        {.target = kTargets[random() % 4].capabilities, .traits = traits, .clone_budget = budget}));
    std::vector<bool> seen(graph.size());
    uint32_t growth = 0;
    for (const TreeNode& node : tree_.nodes()) {
      if (node.op != TreeOp::kBlock) continue;
      if (seen[node.block]) {
        ASSERT_FALSE(traits[node.block].convergent) << "seed " << seed;
        growth += traits[node.block].size;
        ++clones;
      }
      seen[node.block] = true;
    }
    ASSERT_LE(growth, budget) << "seed " << seed;
  }
  EXPECT_GT(clones, testing::Scaled(100));
}

TEST_F(StructurizerPropertyTest, DeepGraphsGiveTreesOfLinearSize) {
  constexpr uint32_t kSize = 20'000;
  Graph braid;
  Graph ladder;
  for (Node node = 0; node < kSize; ++node) {
    braid.AddNode(std::vector<Node>{node + 1, std::min(node + 2, kSize)});
    ladder.AddNode(std::vector<Node>{node + 1, node < kSize / 2 ? kSize - node : node + 1});
  }
  braid.AddNode();
  ladder.AddNode();
  for (const Graph& graph :
       {braid, ladder, NestedLoops(kSize / 2, false), NestedLoops(500, true)}) {
    for (const NamedTarget& target : kTargets) {
      ASSERT_NO_FATAL_FAILURE(Check(graph, target.capabilities, 1)) << target.name;
      EXPECT_LT(tree_.size(), 16 * graph.size());
      EXPECT_LT(TreeToText(tree_).size(), 200 * tree_.size());
    }
  }
}

}  // namespace
}  // namespace cfgkit
