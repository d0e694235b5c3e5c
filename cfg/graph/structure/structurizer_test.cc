#include "cfg/graph/structure/structurizer.h"

#include <string>
#include <vector>

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/check_tree.h"
#include "cfg/graph/structure/print_tree.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

// The proved tree as pseudo-code on one line, without comments.
std::string Code(const Graph& graph, const TreeOptions& options = {}) {
  const Tree tree = Structurize(graph, options).value();
  EXPECT_EQ(CheckTree(graph, tree, options.target), absl::OkStatus());
  std::string line;
  bool in_comment = false;
  for (char c : TreeToText(tree)) {
    in_comment = c == ';' || (in_comment && c != '\n');
    if (c == '\n') c = ' ';
    if (!in_comment && (c != ' ' || !line.ends_with(' '))) line += c;
  }
  line.pop_back();
  return line;
}

// if (0 && 1) 2; else 3; 4
Graph ShortCircuit() { return {{1, 3}, {2, 3}, {4}, {4}, {}}; }

TEST(StructurizerTest, ShortCircuitUsesAScopeWhereThereIsOne) {
  EXPECT_EQ(Code(ShortCircuit()),
            "L1: { b0 if (b0 -> b1) { b1 if (b1 -> b2) { b2 break L1 } } b3 } b4 return");
}

TEST(StructurizerTest, ShortCircuitUsesASelectorOtherwise) {
  EXPECT_EQ(Code(ShortCircuit(), {.target = kSimtTarget}),
            "b0 if (b0 -> b1) { b1 if (b1 -> b2) { b2 s0 = 4 } else { s0 = 3 } } else { s0 = 3 } "
            "if (s0 == 3) { b3 } b4");
}

TEST(StructurizerTest, ForWithBreakAndContinueNeedsNoSelector) {
  // for (; 1; 6) { if (2) { if (3) continue; } if (4) break; 5; } 7
  const Graph graph = {{1}, {2, 7}, {3, 4}, {6, 4}, {7, 5}, {6}, {1}, {}};
  EXPECT_EQ(Code(graph),
            "b0 L1: loop { b1 if (b1 -> b7) { break L1 } b2 if (b2 -> b3) { b3 if (b3 -> b6) { "
            "continue L1 } } b4 if (b4 -> b7) { break L1 } b5 } continuing { b6 } b7 return");
}

TEST(StructurizerTest, ContinuingStartsAfterTheStretchThatNeedsIt) {
  // Both 3 and 7 dominate the latch. Only the jump from 4 to 7 has a switch to cross.
  const Graph graph = {{1}, {3, 2}, {3, 1}, {4, 6}, {5, 6, 7}, {6}, {7}, {0, 8}, {}};
  EXPECT_THAT(Code(graph), AllOf(HasSubstr("continuing { b7"), Not(HasSubstr("s0"))));
}

TEST(StructurizerTest, DoWhileFitsEveryTarget) {
  EXPECT_EQ(Code({{1}, {1, 2}, {}}, {.target = kSimtTarget}),
            "b0 L1: loop { b1 if (b1 -> b2) { break L1 } } b2");
}

TEST(StructurizerTest, IrreducibleLoopDispatchesAtItsTop) {
  EXPECT_THAT(Code({{1, 2}, {2}, {1, 3}, {}}), HasSubstr("loop { if (s0 == 2) { b1 } b2"));
}

TEST(StructurizerTest, ConvergentExitStaysOutsideItsLoop) {
  // while (1) { if (2) { 3; break; } } 4
  const Graph graph = {{1}, {2, 4}, {3, 1}, {4}, {}};
  EXPECT_THAT(Code(graph), HasSubstr("b3 break L1"));
  std::vector<NodeTraits> traits(graph.size());
  traits[3].convergent = true;
  EXPECT_THAT(Code(graph, {.traits = traits}), HasSubstr("} if (s0 == 5) { b3 } b4"));
}

TEST(StructurizerTest, UniformBranchesGetTheirOwnSelector) {
  std::vector<NodeTraits> traits(ShortCircuit().size(), {.uniform = true});
  EXPECT_THAT(Code(ShortCircuit(), {.target = kSimtTarget, .traits = traits}), HasSubstr("(s1 =="));
  traits[1].uniform = false;
  EXPECT_THAT(Code(ShortCircuit(), {.target = kSimtTarget, .traits = traits}), HasSubstr("(s0 =="));
}

TEST(StructurizerTest, ClonesOnlyWhatIsSmallAndAllowed) {
  std::vector<NodeTraits> traits(ShortCircuit().size(), {.size = 100});
  const auto code = [&](uint32_t budget) {
    return Code(ShortCircuit(), {.target = kSimtTarget, .traits = traits, .clone_budget = budget});
  };
  EXPECT_THAT(code(1000), HasSubstr("s0"));
  traits[3].size = 3;
  EXPECT_EQ(code(3), "b0 if (b0 -> b1) { b1 if (b1 -> b2) { b2 } else { b3 } } else { b3 } b4");
  EXPECT_THAT(code(2), HasSubstr("s0"));
  traits[4].convergent = true;
  EXPECT_THAT(code(3), HasSubstr("s0"));
}

TEST(StructurizerTest, LeavesOutUnreachableNodes) {
  EXPECT_THAT(Code({{2}, {2}, {}}), Not(HasSubstr("b1")));
}

TEST(StructurizerTest, RefusesMalformedInput) {
  EXPECT_THAT(Structurize(Graph()).status().message(), HasSubstr("no entry"));
  EXPECT_THAT(Structurize({{1}, {7}}).status().message(), HasSubstr("node 1 has successor 7"));
  const std::vector<NodeTraits> traits(2);
  EXPECT_THAT(Structurize(ShortCircuit(), {.traits = traits}).status().message(),
              HasSubstr("traits for 2"));
}

}  // namespace
}  // namespace cfgkit
