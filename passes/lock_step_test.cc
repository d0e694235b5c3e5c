// Runs random kernels in lock step, before and after every pass with every pair of its options.

#include "cfg/testing/lock_step.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <map>
#include <random>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "cfg/analysis/uniformity.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/flow_graph.h"
#include "cfg/support/status_macros.h"
#include "cfg/testing/random_program.h"
#include "cfg/testing/random_shader.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"
#include "passes/pass_table.h"
#include "passes/pipeline.h"
#include "passes/structurize/function_tree.h"
#include "passes/structurize/structurize.h"

namespace cfgkit::testing {
namespace {

using absl::StrCat;

constexpr uint32_t kMostBlocks = 16;
constexpr size_t kMixedPassCount = 4;

std::string SpellingOf(const PassOptionInfo& option) {
  return std::string(option.name) + (option.kind == PassOptionInfo::Kind::kNumber ? "=50" : "");
}

// A pass may refuse two options that exclude each other.
bool Accepts(const PassInfo& pass, const std::string& text) {
  const PassOptions options = PassOptions::Parse(text, pass.options).value();
  return pass.make_function_pass != nullptr ? pass.make_function_pass(options).ok()
                                            : pass.make_module_pass(options).ok();
}

std::vector<std::string> VariantsOf(const PassInfo& pass) {
  std::vector<std::string> variants = {std::string(pass.name)};
  for (size_t first = 0; first < pass.options.size(); ++first) {
    for (size_t second = 0; second <= first; ++second) {
      const std::string text = SpellingOf(pass.options[first]) +
                               (second == first ? "" : ";" + SpellingOf(pass.options[second]));
      if (Accepts(pass, text)) variants.push_back(StrCat(variants[0], "<", text, ">"));
    }
  }
  return variants;
}

// The defined values that come to a phi, through any others.
std::vector<ValueId> ValuesMergedBy(const IrView& ir, InstId phi) {
  std::vector<ValueId> merged;
  std::set<ValueId> seen = {phi};
  for (std::vector<InstId> pending = {phi}; !pending.empty();) {
    const InstId next = pending.back();
    pending.pop_back();
    for (ValueId input : ir.body().operands(next)) {
      if (!seen.insert(input).second || ir.IsUndefOrPoison(input)) continue;
      if (input.is_inst() && ir.body().opcode(input.inst()) == Opcode::kPhi) {
        pending.push_back(input.inst());
      } else {
        merged.push_back(input);
      }
    }
  }
  return merged;
}

// Whether a phi of the output merges only what one uniform phi of the input did, and so is not
// shared. Such a phi cannot help diverging if its edges now have to meet behind a divergent guard.
bool ServesOnePhi(const IrView& before, const Uniformity& was, const IrView& after,
                  InstId carrier) {
  const std::vector<ValueId> carried = ValuesMergedBy(after, carrier);
  for (BlockId block : before.body().blocks()) {
    for (InstId phi : before.body().phis(block)) {
      const std::vector<ValueId> own = ValuesMergedBy(before, phi);
      const auto is_own = [&](ValueId value) { return std::ranges::count(own, value) > 0; };
      if (was.IsUniform(phi) && std::ranges::all_of(carried, is_own)) return true;
    }
  }
  return false;
}

// Names a uniform branch that a shared selector or phi has made divergent, if there is one. Blocks
// and values keep their ids through a pass.
std::string BranchMadeDivergent(const Module& input, const Module& output) {
  const GlobalId function = input.FindGlobal("f");
  const IrView before(input, *input.body(function));
  const IrView after(output, *output.body(function));
  const Uniformity was(before);
  const Uniformity is(after);
  const auto was_uniform_branch = [&](BlockId block) {
    return was.IsUniformBranch(block) && before.body().out_edges(block).size() > 1;
  };
  for (BlockId block : before.body().blocks()) {
    if (!was_uniform_branch(block) || is.IsUniformBranch(block)) continue;
    ValueId origin = after.body().terminator(block);
    while (is.cause(origin).kind == DivergenceCause::Kind::kOperand)
      origin = is.cause(origin).operand;
    const DivergenceCause cause = is.cause(origin);
    // A branch that only follows another such is judged there.
    if (was_uniform_branch(cause.branch)) continue;
    if (cause.kind == DivergenceCause::Kind::kJoin &&
        ServesOnePhi(before, was, after, origin.inst()))
      continue;
    return "the branch in %" + std::string(before.body().name(block)) + " is no longer uniform";
  }
  return "";
}

class RandomKernel {
 public:
  explicit RandomKernel(uint32_t seed) : RandomKernel(seed, seed % 5 == 1) {}
  RandomKernel(uint32_t seed, bool has_tokens)
      : text_(RandomProgram(BusyGraph(seed, kMostBlocks, /*irreducible_period=*/4), seed,
                            {.invokes = seed % 11 == 0,
                             .indirect_branches = seed % 13 == 0,
                             .stack_slots = seed % 3 == 0,
                             .metadata = seed % 7 == 0,
                             .kernel = true,
                             .convergence_tokens = has_tokens})),
        arguments_{seed % 5, seed},
        module_(ParseAssembly(text_).value()),
        before_(RunInLockStep(module_, "f", arguments_)) {}

  // Returns whether the pipeline changed the kernel, or what went wrong.
  absl::StatusOr<bool> Check(const std::string& pipeline) const {
    Module module = ParseAssembly(text_).value();
    CFGKIT_ASSIGN_OR_RETURN(
        const std::vector<PassResult> results,
        Pipeline::Parse(pipeline).value().Run(
            module, {.verify_input = false, .verify_each = true, .allow_unstructured = true}));
    if (std::ranges::none_of(results, &PassResult::changed)) return false;
    const std::string fault = FaultOf(module);
    if (fault.empty()) return true;
    return absl::InternalError(StrCat(fault, "\noutput:\n", PrintModule(module).value_or("")));
  }

  bool is_reducible() const {
    return CycleNest(FlowGraph(*module_.body(module_.FindGlobal("f")))).IsReducible();
  }
  const Module& module() const { return module_; }
  std::span<const uint64_t> arguments() const { return arguments_; }
  const std::string& text() const { return text_; }
  const LockStepRun& run() const { return before_; }

 private:
  std::string FaultOf(const Module& output) const {
    const LockStepRun after = RunInLockStep(output, "f", arguments_);
    if (!after.false_uniformity.empty()) return after.false_uniformity + " is not uniform";
    return is_reducible() ? Difference(before_, after) : "";
  }

  std::string text_;
  std::array<uint64_t, 2> arguments_;
  Module module_;
  LockStepRun before_;
};

TEST(LockStepTest, NoPassChangesWhichLanesMeet) {
  // The second pass needs the first to give it work.
  std::vector<std::vector<std::string>> variants = {{"openmp-kernel,openmp-state-machine"}};
  for (const PassInfo* pass : BuiltInPasses()) variants.push_back(VariantsOf(*pass));
  std::map<std::string, int> changes;
  std::set<std::string> failed;
  for (uint32_t seed = 0; seed < Scaled(200); ++seed) {
    const RandomKernel kernel(seed);
    ASSERT_EQ(kernel.run().false_uniformity, "") << kernel.text();
    // Only the first failure under each heading is shown.
    const auto check = [&](const std::string& heading, const std::string& pipeline) {
      if (failed.contains(heading)) return;
      const absl::StatusOr<bool> changed = kernel.Check(pipeline);
      changes[heading] += changed.value_or(false) ? 1 : 0;
      if (changed.ok()) return;
      failed.insert(heading);
      ADD_FAILURE() << pipeline << ", seed " << seed << ": " << changed.status().message()
                    << "\ninput:\n"
                    << kernel.text();
    };
    for (const std::vector<std::string>& pipelines : variants) {
      for (const std::string& pipeline : pipelines) check(pipeline, pipeline);
    }
    std::minstd_rand random(seed + 1);
    std::vector<std::string> mixed;
    while (mixed.size() < kMixedPassCount) {
      const std::vector<std::string>& choices = variants[random() % variants.size()];
      mixed.push_back(choices[random() % choices.size()]);
    }
    check("mixed", absl::StrJoin(mixed, ","));
  }
  for (const auto& [heading, count] : changes)
    std::cout << heading << " changed " << count << " kernels\n";
}

// What goes wrong if `@f` is structurized, and then run by its tree alone, as a GPU would.
std::string FaultOfTree(const std::string& text, std::span<const uint64_t> arguments,
                        LockStepOptions options, const Capabilities& target) {
  Module module = ParseAssembly(text).value();
  const LockStepRun before = RunInLockStep(module, "f", arguments, options);
  Body& body = *module.body(module.FindGlobal("f"));
  const StructurizeResult result =
      FunctionStructurizer(module, {.target = target}).Run(body).value();
  if (!result.obstacle.empty()) return result.obstacle;
  const FunctionTree function(IrView(module, body), target);
  options.tree = &function.tree();
  const std::string difference = Difference(before, RunInLockStep(module, "f", arguments, options));
  return difference.empty() ? "" : StrCat(difference, "\n", function.ToText());
}

void ExpectTreesToKeepWhichLanesMeet(bool has_tokens) {
  for (uint32_t seed = 0; seed < Scaled(24); ++seed) {
    const RandomKernel kernel(seed, has_tokens);
    const std::string shader = RandomShader(seed, has_tokens);
    const LockStepOptions device = ShaderOptions(seed);
    for (const Capabilities& target : {kWasmTarget, kShaderTarget, kR600Target, kSimtTarget}) {
      ASSERT_EQ(FaultOfTree(shader, {}, device, target), "") << "seed " << seed << "\n" << shader;
      // Merging `indirectbr`s may close a new loop.
      if (!kernel.is_reducible() || absl::StrContains(kernel.text(), "indirectbr")) continue;
      ASSERT_EQ(FaultOfTree(kernel.text(), kernel.arguments(), {}, target), "")
          << "seed " << seed << "\n"
          << kernel.text();
    }
  }
}

TEST(LockStepTest, ATreeKeepsWhichLanesMeet) { ExpectTreesToKeepWhichLanesMeet(false); }
TEST(LockStepTest, ATreeObeysConvergenceTokens) { ExpectTreesToKeepWhichLanesMeet(true); }

TEST(LockStepTest, StructurizingSharesNothingThatMakesABranchDivergent) {
  for (uint32_t seed = 0; seed < Scaled(200); ++seed) {
    const RandomKernel kernel(seed);
    // Merging `indirectbr`s may close a new loop, which lanes can leave apart.
    if (!kernel.is_reducible() || absl::StrContains(kernel.text(), "indirectbr")) continue;
    for (const char* target : {"wasm", "shader", "r600", "simt"}) {
      for (const char* option : {"", ";skip-uniform", ";clone-budget=50", ";unique-blocks"}) {
        const std::string pipeline = StrCat("structurizecfg<", target, option, ">");
        Module output = ParseAssembly(kernel.text()).value();
        ASSERT_TRUE(Pipeline::Parse(pipeline).value().Run(output, {.verify_input = false}).ok());
        EXPECT_EQ(BranchMadeDivergent(kernel.module(), output), "")
            << pipeline << ", seed " << seed;
      }
    }
  }
}

}  // namespace
}  // namespace cfgkit::testing
