// The tree builder is the slow twin of the proof.

#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
#include "cfg/graph/structure/print_tree.h"
#include "cfg/graph/structure/wiring.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"

namespace cfgkit::nesting {
namespace {

class FitProofTest : public ::testing::Test {
 protected:
  // Leaves the graph's draft in `maker_`.
  void Compare(const Graph& graph, const TreeOptions& options) {
    maker_.Place(graph, options);
    const bool is_proved = !maker_.WriteUnlessItFits(graph, options);
    maker_.Draft(graph, options);
    const bool fits = maker_.draft().test_count() == 0;
    ASSERT_TRUE(fits || !is_proved) << ToString(graph);
    ++(is_proved ? proved_ : fits ? missed_ : refused_);
  }

  TreeMaker maker_;
  int proved_ = 0;
  int missed_ = 0;
  int refused_ = 0;
};

Graph WithAnotherEdge(const Graph& graph, Node from, Node to) {
  Graph result;
  for (Node node = 0; node < graph.size(); ++node) {
    result.AddNode(graph.successors(node));
    if (node == from) result.AddSuccessor(to);
  }
  return result;
}

// Few large graphs fit by chance. A rewritten one nearly always does, and with one more edge it is
// on the border.
TEST_F(FitProofTest, AgreesWithTheBuilder) {
  internal::Wiring wiring;
  for (uint32_t seed = 0; seed < testing::Scaled(6000); ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    TreeOptions options = {.target = {.jumps = static_cast<Jumps>(random() % 3),
                                      .early_return = random() % 4 != 0,
                                      .continuing = random() % 4 != 0}};
    const uint32_t size = 6 + random() % 30;
    Graph graph = seed % 2 == 0 ? LeakyGraph(seed, size) : RandomReducibleGraph(seed, size);
    ASSERT_NO_FATAL_FAILURE(Compare(graph, options));
    if (!options.target.early_return && maker_.draft().exit_count() > 1) continue;
    wiring.Compute(graph, maker_.tree());
    wiring.ToGraph(graph);
    ASSERT_NO_FATAL_FAILURE(Compare(graph, options));
    std::vector<NodeTraits> traits(graph.size());
    options.traits = traits;
    for (int trial = 0; trial < 6; ++trial) {
      if (trial >= 3) traits[random() % graph.size()].convergent = true;
      const Node from = random() % graph.size();
      ASSERT_NO_FATAL_FAILURE(
          Compare(WithAnotherEdge(graph, from, random() % graph.size()), options));
    }
  }
  EXPECT_GT(proved_, testing::Scaled(10'000));
  EXPECT_GT(refused_, testing::Scaled(10'000));
  EXPECT_EQ(missed_, 0);
}

TEST_F(FitProofTest, ConvergenceThatIsNotHeededChangesNothing) {
  for (uint32_t seed = 0; seed < testing::Scaled(1000); ++seed) {
    const Graph graph = LeakyGraph(seed, 25);
    TreeOptions options = {.target = kTargets[seed % 4].capabilities};
    maker_.Draft(graph, options);
    if (!maker_.draft().has_loops()) continue;
    const std::string plain = TreeToText(maker_.tree());
    std::vector<NodeTraits> traits(graph.size());
    for (Node node = 0; node < graph.size(); ++node)
      traits[node].convergent = !maker_.HeedsConvergenceOf(node);
    options.traits = traits;
    maker_.Draft(graph, options);
    ASSERT_EQ(TreeToText(maker_.tree()), plain) << ToString(graph);
  }
}

}  // namespace
}  // namespace cfgkit::nesting
