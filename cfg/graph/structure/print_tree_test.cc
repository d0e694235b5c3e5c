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
    case b0 -> b1: {
      b1
    }
    case b0 -> b2: {
      b2
    }
    case b0 -> b4: {
      break L1
    }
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

}  // namespace
}  // namespace cfgkit
