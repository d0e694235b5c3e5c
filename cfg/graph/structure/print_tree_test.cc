#include "cfg/graph/structure/print_tree.h"

#include "cfg/graph/graph.h"
#include "cfg/graph/structure/structurizer.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

Graph SwitchInLoop() { return {{1, 2, 4}, {3}, {3}, {0}, {}}; }

TEST(PrintTreeTest, PseudoCode) {
  EXPECT_EQ(TreeToText(Structurize(SwitchInLoop(), {.target = kWasmTarget}).value()),
            R"(L1: loop {
  b0
  switch {
    case b0 -> b1:
      b1
    case b0 -> b2:
      b2
    case b0 -> b4:
      break L1
  }
  b3
}
b4
return
)");
}

TEST(PrintTreeTest, MnemonicsMakeASwitchAChainOfIfs) {
  const Tree tree = Structurize({{1, 2, 3}, {4}, {4}, {0}, {}}, {.target = kR600Target}).value();
  EXPECT_EQ(TreeToText(tree, {.syntax = TreeSyntax::kMnemonics}), R"(LOOP
  b0
  IF b0 -> b1
    b1
    BREAK
  ELSE
    IF b0 -> b2
      b2
      BREAK
    ELSE
      b3
    ENDIF
  ENDIF
ENDLOOP
b4
RETURN
)");
}

TEST(PrintTreeTest, JsonOfALoopWithAContinuingPart) {
  EXPECT_EQ(TreeToJson(Structurize({{1, 2}, {2}, {0, 3}, {}}).value()),
            R"([{"op":"loop","label":0,"body":[{"op":"block","block":0,"arms":[)"
            R"({"to":1,"body":[{"op":"block","block":1}]},{"to":2,"body":[]}]}],"continuing":[)"
            R"({"op":"block","block":2,"arms":[{"to":0,"body":[]},)"
            R"({"to":3,"body":[{"op":"break","label":0}]}]}]},)"
            R"({"op":"block","block":3},{"op":"return"}])");
}

TEST(PrintTreeTest, JsonOfSelectors) {
  EXPECT_EQ(TreeToJson(Structurize({{1, 2}, {0}, {}}, {.target = kSimtTarget}).value()),
            R"([{"op":"loop","label":0,"body":[{"op":"block","block":0,"arms":[{"to":1,"body":[)"
            R"({"op":"block","block":1},{"op":"set","selector":0,"value":3}]},)"
            R"({"to":2,"body":[{"op":"set","selector":0,"value":4}]}]},)"
            R"({"op":"test","selector":0,"arms":[{"range":[3,3],"body":[]}],)"
            R"("else":[{"op":"break","label":0}]}]},{"op":"block","block":2}])");
}

}  // namespace
}  // namespace cfgkit
