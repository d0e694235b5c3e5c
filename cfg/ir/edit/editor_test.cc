// Makes random edits that must not change what a program does, and runs it.

#include "cfg/ir/editor.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <random>
#include <string>
#include <vector>

#include "cfg/analysis/convergence.h"
#include "cfg/ir/block_cloner.h"
#include "cfg/ir/edit/branch_weights.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/ir/use_index.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

using Edit = std::function<void(Editor&)>;

class EditPass : public FunctionPass {
 public:
  explicit EditPass(const Edit& edit) : edit_(edit) {}

  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& /*report*/) override {
    Editor editor(module, body);
    edit_(editor);
    editor.Finish();
    return true;
  }

 private:
  const Edit& edit_;
};

absl::StatusOr<PassRun> RunEdit(std::string_view assembly, const Edit& edit) {
  Pipeline pipeline;
  pipeline.Add("edit", [&] { return std::unique_ptr<FunctionPass>(new EditPass(edit)); });
  return RunPasses(assembly, pipeline);
}

void CheckOnRandomPrograms(const std::function<void(Editor&, std::mt19937&)>& edit) {
  for (uint32_t seed = 0; seed < Scaled(80); ++seed) {
    std::mt19937 random(seed);
    const std::string text =
        EndingProgram(seed, 10, {.invokes = seed % 2 == 0, .indirect_branches = seed % 3 == 0});
    ASSERT_TRUE(KeepsBehaviour(RunEdit(text, [&](Editor& editor) { edit(editor, random); })))
        << "seed " << seed;
  }
}

bool IsOrdinary(const Body& body, EdgeId edge) {
  const Opcode source = body.opcode(body.terminator(body.edge(edge).from));
  return source == Opcode::kBr || source == Opcode::kSwitch;
}

void ExpectTrueUses(Editor& editor) {
  const UseIndex fresh(editor.body());
  for (BlockId block : editor.body().blocks()) {
    for (InstId inst : editor.body().insts(block)) {
      std::vector<Use> uses(fresh.uses(inst).begin(), fresh.uses(inst).end());
      std::ranges::sort(uses);
      ASSERT_TRUE(editor.UsesOf(inst) == uses);
      ASSERT_EQ(editor.BlockOf(inst), block);
    }
  }
}

TEST(EditorTest, SplitsEdgesOfEveryKindAndKeepsItsUseIndexTrue) {
  CheckOnRandomPrograms([](Editor& editor, std::mt19937& random) {
    editor.UsesOf(ValueId::Argument(0));
    for (EdgeId edge : IdRange<EdgeId>(editor.body().edge_count())) {
      if (random() % 2 == 0 && editor.CanSplitEdge(edge)) editor.SplitEdge(edge);
    }
    ExpectTrueUses(editor);
  });
}

TEST(EditorTest, JoinsEdges) {
  CheckOnRandomPrograms([](Editor& editor, std::mt19937& /*random*/) {
    const Body& body = editor.body();
    editor.UsesOf(ValueId::Argument(0));
    for (BlockId block : IdRange<BlockId>(body.block_count())) {
      std::vector<EdgeId> edges;
      for (EdgeId edge : body.in_edges(block)) {
        if (IsOrdinary(body, edge) && body.edge(edge).from.index() % 3 != 0) edges.push_back(edge);
      }
      if (!edges.empty()) editor.JoinEdges(edges);
    }
    ExpectTrueUses(editor);
  });
}

TEST(EditorTest, MergesWhatItSplit) {
  CheckOnRandomPrograms([](Editor& editor, std::mt19937& random) {
    const Body& body = editor.body();
    for (BlockId block : IdRange<BlockId>(body.block_count())) {
      const size_t size = body.insts(block).size();
      const BlockId tail = editor.SplitBlock(block, size - 1);
      if (random() % 2 == 0) continue;
      editor.MergeIntoPredecessor(tail);
      EXPECT_EQ(body.insts(block).size(), size);
    }
  });
}

TEST(BlockClonerTest, AnyEdgeMayLeadToACopy) {
  CheckOnRandomPrograms([](Editor& editor, std::mt19937& random) {
    const Body& body = editor.body();
    SsaRepair repair;
    repair.Start(editor);
    BlockCloner cloner(editor, repair);
    for (int attempt = 0; attempt < 8 && body.edge_count() != 0; ++attempt) {
      const EdgeId edge(random() % body.edge_count());
      const BlockId block = body.edge(edge).to;
      if (!IsOrdinary(body, edge) || !MayClone(editor.ir(), block)) continue;
      cloner.MoveEdge(edge, cloner.Clone(block));
    }
    cloner.Finish();
    editor.EraseUnreachableBlocks();
    EXPECT_TRUE(repair.Run().ok());
  });
}

constexpr char kLoop[] = R"(
define i32 @f(i32 %n, i32 %m) {
entry:
  br label %loop
loop:
  %i = phi i32 [0, %entry], [%next, %loop]
  %next = add i32 %i, 1
  switch i32 %next, label %loop [i32 5, label %five
                                 i32 9, label %nine], !prof !0, !llvm.loop !1
five:
  ret i32 %n
nine:
  ret i32 %m
}
!0 = !{!"branch_weights", i32 70, i32 20, i32 10}
!1 = distinct !{!1}
)";
constexpr BlockId kLoopBlock(1);

bool HasLoopMetadata(const Body& body, BlockId block) {
  return static_cast<bool>(body.FindAttachment(body.terminator(block), kLoopAttachment));
}

TEST(EditorTest, WeightsAndLoopMetadataFollowTheirEdges) {
  EXPECT_TRUE(KeepsBehaviour(RunEdit(kLoop, [](Editor& editor) {
    const Body& body = editor.body();
    EXPECT_FALSE(HasLoopMetadata(body, editor.SplitEdge(body.out_edges(kLoopBlock)[1])));
    EXPECT_TRUE(HasLoopMetadata(body, editor.SplitEdge(body.out_edges(kLoopBlock)[0])));
    EXPECT_FALSE(HasLoopMetadata(body, kLoopBlock));
    EXPECT_EQ(BranchWeights(editor.ir(), body.terminator(kLoopBlock), 3),
              (std::vector<uint64_t>{70, 20, 10}));
  })));
}

TEST(EditorTest, ReplacesTheUsesOfOneValue) {
  const auto run = RunEdit(kLoop, [](Editor& editor) {
    editor.ReplaceAllUses(ValueId::Argument(0), ValueId::Argument(1));
    EXPECT_TRUE(editor.UsesOf(ValueId::Argument(0)).empty());
    EXPECT_EQ(editor.UsesOf(ValueId::Argument(1)).size(), 2);
  });
  EXPECT_EQ(run.value().text.find("ret i32 %n"), std::string::npos);
}

TEST(EditorTest, ALatchThatNowLeavesItsLoopLosesTheMetadata) {
  EXPECT_TRUE(KeepsBehaviour(RunEdit(kLoop, [](Editor& editor) {
    editor.KeepOnlyEdge(editor.body().out_edges(kLoopBlock)[1]);
    EXPECT_FALSE(HasLoopMetadata(editor.body(), kLoopBlock));
    EXPECT_EQ(editor.EraseUnreachableBlocks(), 1);
  })));
}

TEST(SsaRepairTest, PlacesOnlyThePhisThatAreRead) {
  const auto run = RunEdit(kLoop, [](Editor& editor) {
    SsaRepair repair;
    repair.Start(editor);
    const VariableId unread = repair.AddVariable(kInt32Type, editor.Int32(1));
    const VariableId read = repair.AddVariable(kInt32Type, editor.Int32(2));
    for (VariableId each : {unread, read}) repair.Write(each, kLoopBlock, ValueId::Argument(1));
    editor.InsertBeforeTerminator(kLoopBlock);
    editor.Binary(Opcode::kMul, repair.Read(read, kLoopBlock), editor.Int32(3));
    ASSERT_TRUE(repair.Run().ok());
    ASSERT_EQ(repair.new_phis().size(), 1);
    EXPECT_EQ(repair.new_phis()[0].variable, read);
  });
  ASSERT_TRUE(KeepsBehaviour(run));
  EXPECT_NE(run->text.find("phi i32 [ 2, %entry ], [ %m, %loop ]"), std::string::npos) << run->text;
}

}  // namespace
}  // namespace cfgkit::testing
