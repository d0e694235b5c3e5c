// Runs seeded programs before and after structurizing, and holds each pass to its promise.

#include "passes/structurize/structurize.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "bitcode/assembly/parser.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/dominators.h"
#include "cfg/graph/structure/check_tree.h"
#include "cfg/graph/structure/nesting/tree_maker.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/ir/ir_view.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"
#include "passes/structurize/function_tree.h"
#include "passes/structurize/tree_input.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

using Promise = std::function<void(const IrView& after)>;

std::string Program(uint32_t seed) {
  return EndingProgram(seed, seed % 10 == 1 ? 60 : 16,
                       {.invokes = seed % 3 == 0, .indirect_branches = seed % 4 == 0});
}

// The pipeline keeps what each program does, keeps its promise, and finds nothing to do a second
// time.
void CheckSeeds(const std::string& pipeline, uint32_t count, const Promise& promise) {
  uint32_t changed = 0;
  for (uint32_t seed = 0; seed < Scaled(count) && !::testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(absl::StrCat(pipeline, ", seed ", seed));
    const absl::StatusOr<PassRun> run =
        RunPasses(Program(seed), absl::StrCat(pipeline, ",", pipeline));
    ASSERT_TRUE(KeepsBehaviour(run));
    EXPECT_FALSE(run->results[1].changed) << run->text;
    EXPECT_FALSE(run->results[0].counters.contains("functions skipped")) << run->text;
    SCOPED_TRACE(run->text);
    promise(IrView(run->after, run->body()));
    changed += run->changed() ? 1 : 0;
  }
  EXPECT_GT(changed, Scaled(count) / 10) << pipeline;
}

size_t CountReachable(const Body& body, Opcode terminator) {
  const CycleNest cycles(FlowGraph(body));
  return std::ranges::count_if(cycles.order(), [&](Node node) {
    return body.opcode(body.terminator(BlockId(node))) == terminator;
  });
}

void ExpectFit(const IrView& ir, const Capabilities& target) {
  EXPECT_FALSE(FunctionTree(ir, target).tree().HasSelectors());
  if (target.early_return) return;
  EXPECT_LE(
      CountReachable(ir.body(), Opcode::kRet) + CountReachable(ir.body(), Opcode::kUnreachable), 1);
  EXPECT_LE(CountReachable(ir.body(), Opcode::kResume), 1);
}

void CheckTargets(std::string_view options, uint32_t count) {
  for (const NamedTarget& target : kTargets) {
    CheckSeeds(absl::StrCat("structurizecfg<", std::string(target.name), std::string(options), ">"),
               count, [&](const IrView& ir) { ExpectFit(ir, target.capabilities); });
  }
}

TEST(StructurizeTest, FitsEachTarget) { CheckTargets("", 200); }

// Unless trees are checked, this target does not look at its output.
TEST(StructurizeTest, OneRewriteIsEnoughForSimt) {
  for (uint32_t seed = 0; seed < Scaled(300); ++seed) {
    const Graph graph = RandomGraph(seed, 40);
    Module module =
        ParseAssembly(RandomProgram(graph, seed, {.metadata = false, .kernel = seed % 2 == 0}))
            .value();
    Body& body = *module.body(module.FindGlobal("f"));
    ASSERT_TRUE(FunctionStructurizer(module, {.target = kSimtTarget}).Run(body).ok());
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    ExpectFit(IrView(module, body), kSimtTarget);
  }
}

TEST(StructurizeTest, FitsEachTargetWithClones) { CheckTargets(";clone-budget=60", 100); }

TEST(StructurizeTest, UniqueBlocksServeOneConstructEach) {
  for (uint32_t seed = 0; seed < Scaled(200); ++seed) {
    SCOPED_TRACE(absl::StrCat("seed ", seed));
    const NamedTarget& target = kTargets[seed / 4 % kTargets.size()];
    const std::string program = Program(seed);
    ASSERT_TRUE(KeepsBehaviour(RunPasses(
        program, absl::StrCat("structurizecfg<unique-blocks;", std::string(target.name), ">"))));

    Module module = ParseAssembly(program).value();
    Body& body = *module.body(module.FindGlobal("f"));
    const StructurizeResult result =
        FunctionStructurizer(module, {.target = target.capabilities, .unique_blocks = true})
            .Run(body)
            .value();
    const DominatorTree dominators(FlowGraph(body));
    std::set<BlockId> headers;
    std::set<BlockId> ends;
    for (const Construct& construct : result.constructs) {
      EXPECT_TRUE(headers.insert(construct.header).second);
      EXPECT_EQ(construct.kind == Construct::Kind::kLoop,
                static_cast<bool>(construct.continue_target));
      for (BlockId end : {construct.merge, construct.continue_target}) {
        if (!end) continue;
        EXPECT_TRUE(ends.insert(end).second);
        EXPECT_TRUE(dominators.StrictlyDominates(construct.header.index(), end.index()));
      }
    }
  }
}

TEST(StructurizeTest, FlattensToTheDepthThatIsAsked) {
  int flattened = 0;
  for (uint32_t seed = 0; seed < Scaled(120); ++seed) {
    const NamedTarget& target = kTargets[seed % kTargets.size()];
    const std::string program = EndingProgram(seed, 40, {.invokes = seed % 3 == 0});
    Module module = ParseAssembly(program).value();
    Body& body = *module.body(module.FindGlobal("f"));
    const CycleNest cycles(FlowGraph(body));
    uint32_t limit = 3;
    for (Cycle cycle = 0; cycle < cycles.size(); ++cycle)
      limit = std::max(limit, cycles.depth(cycle) + (seed % 3 == 0 ? 2 : seed % 5 % 3));
    SCOPED_TRACE(absl::StrCat("seed ", seed, ", limit ", limit));
    ASSERT_TRUE(
        KeepsBehaviour(RunPasses(program, absl::StrCat("structurizecfg<max-depth=", limit, ";",
                                                       std::string(target.name), ">"))));

    flattened +=
        nesting::DepthOf(FunctionTree(IrView(module, body), target.capabilities).tree()) > limit;
    const StructurizeResult result = FunctionStructurizer(module, {.target = target.capabilities,
                                                                   .list_constructs = true,
                                                                   .unique_blocks = seed % 8 == 1,
                                                                   .max_depth = limit})
                                         .Run(body)
                                         .value();
    ASSERT_EQ(result.obstacle, "");
    EXPECT_LE(nesting::DepthOf(result.tree, /*counts_bare_branches=*/false), limit);
    rewriting::TreeInput input;
    input.Compute(body);
    EXPECT_EQ(CheckTree(input.graph(), result.tree, target.capabilities), absl::OkStatus());
  }
  EXPECT_GT(flattened, Scaled(120) / 4);
}

// A clean-up ladder of `size` steps. Success skips it, and brings as many values to the end's phis.
std::string Ladder(int size) {
  std::string text = "define i32 @f(i32 %x, i32 %y) {\nentry:\n br label %b0\n";
  std::string end = "end:\n";
  std::string sums = " %s0 = add i32 %y, 0\n";
  for (int i = 0; i < size; ++i) {
    absl::SubstituteAndAppend(&text,
                              "b$0:\n %c$0 = icmp ne i32 %x, $2\n %v$0 = mul i32 %y, $1\n br i1 "
                              "%c$0, label %b$1, label %u$0\n",
                              i, i + 1, 7 * i + 3);
    absl::SubstituteAndAppend(&text,
                              "u$0:\n %w$0 = phi i32 [ %v$0, %b$0 ], [ %n$1, %u$1 ]\n %n$0 = add "
                              "i32 %w$0, %v$0\n br label %$2\n",
                              i, i + 1, i > 0 ? absl::StrCat("u", i - 1) : "end");
    absl::SubstituteAndAppend(&end, " %r$0 = phi i32 [ %v$0, %b$1 ], [ %n0, %u0 ]\n", i, size);
    absl::SubstituteAndAppend(&sums, " %t$0 = mul i32 %s$0, 3\n %s$1 = add i32 %t$0, %r$0\n", i,
                              i + 1);
  }
  absl::SubstituteAndAppend(&text,
                            "b$0:\n %odd = trunc i32 %x to i1\n br i1 %odd, label %end, label "
                            "%u$0\nu$0:\n %n$0 = add i32 %x, 1\n br label %u$1\n",
                            size, size - 1);
  return absl::StrCat(text, end, sums, " ret i32 %s", size, "\n}\n");
}

TEST(StructurizeTest, ManyValuesBehindManyGuardsStayLinear) {
  constexpr int kSize = 300;
  for (const char* pipeline : {"structurizecfg<simt>", "structurizecfg<r600;max-depth=4>"}) {
    const std::string program = Ladder(kSize);
    const absl::StatusOr<PassRun> run = RunPasses(program, pipeline);
    ASSERT_TRUE(KeepsBehaviour(run)) << pipeline;
    EXPECT_NE(run->text.find("alloca"), std::string::npos) << pipeline;
    EXPECT_LT(run->text.size(), 30 * program.size()) << pipeline;
  }
}

// That uniform branches stay uniform is among the lock-step tests.
TEST(StructurizeTest, SkippingUniformRegionsSavesGuards) {
  int left_in_part = 0;
  for (uint32_t seed = 0; seed < Scaled(200); ++seed) {
    const std::string pass = "structurizecfg<" + std::string(kTargets[1 + seed % 3].name);
    SCOPED_TRACE(absl::StrCat(pass, ">, seed ", seed));
    const std::string kernel = EndingProgram(seed, 20, {.kernel = true});
    const absl::StatusOr<PassRun> run = RunPasses(
        kernel, absl::StrCat(pass, ";skip-uniform>,", pass, ";skip-uniform>,", pass, ">"));
    ASSERT_TRUE(KeepsBehaviour(run));
    EXPECT_FALSE(run->results[1].changed);
    left_in_part += run->results[2].counters.contains("guards added") ? 1 : 0;
  }
  EXPECT_GT(left_in_part, 10);
}

TEST(StructurizeTest, FixIrreducibleLeavesOneEntryToEachCycle) {
  CheckSeeds("fix-irreducible", 100,
             [](const IrView& ir) { EXPECT_TRUE(CycleNest(FlowGraph(ir.body())).IsReducible()); });
}

TEST(StructurizeTest, UnifyLoopExitsLeavesOneExitToEachLoop) {
  CheckSeeds("unify-loop-exits", 200, [](const IrView& ir) {
    const Graph graph = FlowGraph(ir.body());
    const CycleNest cycles(graph);
    for (Cycle cycle = 0; cycle < cycles.size(); ++cycle) {
      std::set<Node> exits;
      for (Node node : cycles.nodes(cycle)) {
        for (Node to : graph.successors(node)) {
          if (!cycles.Contains(cycle, to)) exits.insert(to);
        }
      }
      EXPECT_LE(exits.size(), 1);
    }
  });
}

TEST(StructurizeTest, LowerSwitchLeavesNoSwitch) {
  CheckSeeds("lower-switch", 200,
             [](const IrView& ir) { EXPECT_EQ(CountReachable(ir.body(), Opcode::kSwitch), 0); });
}

// A SPIR-V function with the body's blocks and the constructs' merge instructions, and nothing
// else.
std::string SpirvSkeleton(const Body& body, const std::vector<Construct>& constructs,
                          uint32_t number) {
  const auto label = [&](BlockId block) { return absl::StrCat(" %f", number, "_", block.index()); };
  std::string text = absl::StrCat("%f", number, " = OpFunction %void None %signature\n");
  std::string unreached;
  const DominatorTree dominators(FlowGraph(body));
  for (Node node : dominators.search().reverse_postorder()) {
    const BlockId block(node);
    std::vector<BlockId> targets;
    for (EdgeId edge : body.out_edges(block)) {
      if (std::ranges::count(targets, body.edge(edge).to) == 0)
        targets.push_back(body.edge(edge).to);
    }
    absl::StrAppend(&text, label(block), " = OpLabel\n");
    const auto construct = std::ranges::find(constructs, block, &Construct::header);
    if (construct != constructs.end()) {
      const std::string merge =
          construct->merge ? label(construct->merge) : label(block) + "_never";
      if (!construct->merge) absl::StrAppend(&unreached, merge, " = OpLabel\nOpUnreachable\n");
      if (construct->kind == Construct::Kind::kLoop) {
        absl::StrAppend(&text, "OpLoopMerge", merge, label(construct->continue_target), " None\n");
      } else {
        absl::StrAppend(&text, "OpSelectionMerge", merge, " None\n");
      }
    }
    const bool is_scope =
        construct != constructs.end() && construct->kind == Construct::Kind::kScope;
    const bool is_switch = is_scope || targets.size() > 2;
    constexpr const char* kTerminators[] = {"OpReturn", "OpBranch",
                                            "OpBranchConditional %condition"};
    text += is_switch ? "OpSwitch %number" : kTerminators[targets.size()];
    for (size_t i = 0; i < targets.size(); ++i) {
      absl::StrAppend(&text, is_switch && i > 0 ? absl::StrCat(" ", i) : "", label(targets[i]));
    }
    text += "\n";
  }
  return text + unreached + "OpFunctionEnd\n";
}

TEST(StructurizeTest, SpirvValAcceptsShaderConstructs) {
  const std::string path = ::testing::TempDir() + "skeletons.spvasm";
  std::ofstream file(path);
  file << R"(OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%signature = OpTypeFunction %void
%condition = OpUndef %bool
%number = OpUndef %int
)";
  for (uint32_t seed = 0; seed < Scaled(300); ++seed) {
    const Graph graph = seed % 2 == 0 ? RandomGraph(seed, 24) : RandomReducibleGraph(seed, 24);
    Module module = ParseAssembly(RandomProgram(graph, seed, {.metadata = false})).value();
    Body& body = *module.body(module.FindGlobal("f"));
    const StructurizeResult result =
        FunctionStructurizer(module, {.unique_blocks = true}).Run(body).value();
    file << SpirvSkeleton(body, result.constructs, seed);
  }
  file.close();
  const std::string command =
      absl::StrCat("spirv-as '", path, "' -o '", path, ".spv' && spirv-val '", path, ".spv'");
  // NOLINTNEXTLINE(bugprone-command-processor): both tools are programs.
  EXPECT_EQ(std::system(command.c_str()), 0) << "Debian's spirv-tools has both commands";
}

}  // namespace
}  // namespace cfgkit::testing
