// The code of docs/model.md.

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ssa_repair.h"
#include "cfg/ir/verifier.h"
#include "cfg/testing/interpreter.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "passes/pipeline.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit {
namespace {

std::vector<EdgeId> CriticalEdges(const Body& body) {
  std::vector<EdgeId> critical;
  for (BlockId block : body.blocks()) {
    if (body.out_edges(block).size() < 2) continue;
    for (EdgeId edge : body.out_edges(block)) {
      if (body.in_edges(body.edge(edge).to).size() > 1) critical.push_back(edge);
    }
  }
  return critical;
}

class SplitCriticalEdges : public FunctionPass {
 public:
  absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) override {
    Editor editor(module, body);
    int split = 0;
    for (EdgeId edge : CriticalEdges(body)) {
      if (!editor.CanSplitEdge(edge)) continue;
      editor.SplitEdge(edge);
      ++split;
    }
    editor.Finish();
    report.Count("edges split", split);
    return split > 0;
  }
};

TEST(OwnPassTest, RunsBesideBuiltInPasses) {
  absl::StatusOr<Pipeline> pipeline = Pipeline::Parse("expand-constant-expressions");
  pipeline->Add("split-critical-edges", [] { return std::make_unique<SplitCriticalEdges>(); });

  int changed = 0;
  for (uint32_t seed = 0; seed < testing::Scaled(50); ++seed) {
    const auto run = testing::RunPasses(testing::EndingProgram(seed, 12), *pipeline);
    ASSERT_TRUE(testing::KeepsBehaviour(run));
    EXPECT_TRUE(CriticalEdges(run->body()).empty());
    changed += run->changed() ? 1 : 0;
  }
  EXPECT_GT(changed, 0);
}

TEST(OwnPassTest, BuildsAFunctionFromVariables) {
  Module module(Dialect::Of(Llvm(22)));
  const TypeId type = module.types().Function(kInt32Type, std::array{kInt32Type});
  Editor editor(module, ModuleBuilder(module).DefineFunction("at_most_9", type));
  SsaRepair repair;
  repair.Start(editor);

  const VariableId result = repair.AddVariable(kInt32Type);
  const BlockId clamp = editor.AddBlock("clamp");
  const BlockId done = editor.AddBlock("done");
  const ValueId input = ValueId::Argument(0);
  repair.Write(result, kEntryBlock, input);
  editor.Branch(editor.Compare(Predicate::kUgt, input, editor.Int32(9)), clamp, done);
  editor.InsertAtEnd(clamp);
  repair.Write(result, clamp, editor.Int32(9));
  editor.Jump(done);
  editor.InsertAtEnd(done);
  editor.Return(repair.Read(result, done));
  const absl::Status repaired = repair.Run();  // Puts a phi in `done`.
  editor.Finish();

  ASSERT_TRUE(repaired.ok());
  ASSERT_EQ(Verify(module), absl::OkStatus());
  const auto call = [&](uint64_t argument) {
    return testing::Interpret(module, "at_most_9", std::array{argument}).result.bits;
  };
  EXPECT_EQ(call(4), 4U);
  EXPECT_EQ(call(40), 9U);
}

}  // namespace
}  // namespace cfgkit
