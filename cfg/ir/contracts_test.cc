// Misuse of the API stops a build without NDEBUG, and names the cause.

#include <array>
#include <vector>

#include "bitcode/assembly/parser.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/support/check.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace cfgkit {
namespace {

class DiamondFixture : public testing::Test {
 protected:
  Module module_ = ParseAssembly(R"(
    declare i32 @g(i32)
    define i32 @f(i32 %x) {
    entry:
      %sum = add i32 %x, 1
      %made = call i32 @g(i32 %sum)
      switch i32 %made, label %side [ i32 0, label %join  i32 1, label %join ]
    side:
      br label %join
    join:
      %result = phi i32 [ 0, %entry ], [ 0, %entry ], [ 1, %side ]
      ret i32 %result
    })")
                       .value();
  Body& body_ = *module_.body(module_.FindGlobal("f"));
  const InstId add_ = body_.insts(kEntryBlock)[0];
  const InstId call_ = body_.insts(kEntryBlock)[1];
  const BlockId side_ = body_.blocks()[1];
  const BlockId join_ = body_.blocks()[2];
};

using ViewsTest = DiamondFixture;

TEST_F(ViewsTest, TryAsGivesAViewOnlyWhereItFits) {
  EXPECT_FALSE(TryAs<CallView>(body_, add_));
  EXPECT_EQ(TryAs<CallView>(body_, call_)->arguments().front(), ValueId(add_));
  EXPECT_FALSE(TryAs<SwitchView>(body_, join_));
  EXPECT_EQ(TryAs<SwitchView>(body_, kEntryBlock)->case_edges().size(), 2);
  EXPECT_FALSE(TryAs<BranchView>(body_, side_)->is_conditional());
}

TEST_F(ViewsTest, NeighboursRunParallelToEdges) {
  const auto list = [](EdgeEnds ends) {
    std::vector<BlockId> blocks;
    for (BlockId block : ends) blocks.push_back(block);
    return blocks;
  };
  EXPECT_THAT(list(body_.successors(kEntryBlock)), testing::ElementsAre(side_, join_, join_));
  EXPECT_THAT(list(body_.predecessors(join_)),
              testing::UnorderedElementsAre(kEntryBlock, kEntryBlock, side_));
  EXPECT_TRUE(body_.successors(join_).empty());
}

class ContractDeathTest : public DiamondFixture {
 protected:
  void SetUp() override {
    if (!internal::kChecksContracts) GTEST_SKIP() << "NDEBUG turns the checks off";
  }
};

TEST_F(ContractDeathTest, AViewOfAnotherInstruction) {
  EXPECT_DEATH(CallView(body_, add_).callee(), "cfgkit: CallView of another instruction");
  EXPECT_DEATH(SwitchView(body_, join_).condition(), "SwitchView of another terminator");
  EXPECT_DEATH(BranchView(body_, side_).condition(), "the branch has no condition");
  EXPECT_DEATH(IrView(module_, body_).constant(add_), "the value is not a constant");
}

TEST_F(ContractDeathTest, AnIndexOutOfRange) {
  EXPECT_DEATH(body_.opcode(InstId(body_.inst_count())), "an id or index is out of range");
  EXPECT_DEATH(body_.insts(BlockId()), "an id or index is out of range");
  EXPECT_DEATH(body_.operand(add_, 2), "the instruction has no such operand");
  EXPECT_DEATH(module_.global(GlobalId(2)), "the id names nothing in this module");
  IdMap<BlockId, int> too_short(2);
  EXPECT_DEATH(++too_short[join_], "the IdMap has no entry for this id");
}

TEST_F(ContractDeathTest, AnEditThatWouldBreakTheBody) {
  Editor editor(module_, body_);
  EXPECT_DEATH(editor.MergeIntoPredecessor(join_), "the block has not just one incoming edge");
  EXPECT_DEATH(editor.SplitBlock(join_, 0), "a block is split after its phis");
  EXPECT_DEATH(editor.EraseBlocks(std::array{side_}), "an edge still leads to an erased block");
  editor.InsertAtEnd(side_);
  EXPECT_DEATH(editor.Jump(join_), "the block has its terminator already");
}

TEST_F(ContractDeathTest, SsaRepairOutOfOrder) {
  Editor editor(module_, body_);
  SsaRepair repair;
  EXPECT_DEATH(repair.AddVariable(kInt32Type), "SsaRepair needs Start");
  repair.Start(editor);
  EXPECT_DEATH(repair.Write(repair.AddVariable(kInt1Type), side_, add_), "another type");
  ASSERT_TRUE(repair.Run().ok());
  EXPECT_DEATH(repair.Run().IgnoreError(), "SsaRepair needs Start");
}

}  // namespace
}  // namespace cfgkit
