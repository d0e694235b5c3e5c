#include "passes/testing/pass_tester.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "cfg/ir/ir_view.h"
#include "cfg/support/status_macros.h"
#include "cfg/testing/interpreter.h"

namespace cfgkit::testing {
namespace {

constexpr std::array<uint64_t, 3> kArgumentSets[] = {
    {0, 0, 0}, {1, 0, 1}, {0, 1, 2}, {1, 1, 0}, {2, 3, 5}, {3, 2, 1}, {7, 100, 3}, {~0ULL, 6, 9},
};

// Whether the `!prof` of the block's terminator, if any, has a weight for each edge.
bool WeightsFit(const IrView& ir, BlockId block) {
  const InstId terminator = ir.body().terminator(block);
  const MetadataId profile = ir.body().FindAttachment(terminator, kProfAttachment);
  if (!profile || IsCall(ir.body().opcode(terminator))) return true;
  const MetadataView node = ir.metadata(profile);
  size_t weights = 0;
  for (uint32_t field = 0; field < node.size(); ++field) {
    weights += ir.AsInteger(node.reference(field)).has_value() ? 1 : 0;
  }
  return weights > 1 && weights == ir.body().out_edges(block).size();
}

bool AllWeightsFit(const Module& module) {
  return std::ranges::all_of(module.DefinedFunctions(), [&](GlobalId function) {
    const IrView ir(module, *module.body(function));
    return std::ranges::all_of(ir.body().blocks(),
                               [&](BlockId block) { return WeightsFit(ir, block); });
  });
}

}  // namespace

bool PassRun::changed() const { return std::ranges::any_of(results, &PassResult::changed); }

int64_t PassRun::Count(std::string_view what) const {
  int64_t total = 0;
  for (const PassResult& result : results) {
    const auto found = result.counters.find(what);
    if (found != result.counters.end()) total += found->second;
  }
  return total;
}

const Body& PassRun::body(std::string_view function) const {
  return *after.body(after.FindGlobal(function));
}

absl::StatusOr<PassRun> RunPasses(std::string_view assembly, std::string_view pipeline) {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline parsed, Pipeline::Parse(pipeline));
  return RunPasses(assembly, parsed);
}

absl::StatusOr<PassRun> RunPasses(std::string_view assembly, const Pipeline& pipeline) {
  CFGKIT_ASSIGN_OR_RETURN(Module before, ParseAssembly(assembly));
  CFGKIT_ASSIGN_OR_RETURN(Module after, ParseAssembly(assembly));
  const auto failure = [&](std::string cause) {
    return absl::InternalError(cause.append("\ninput:\n").append(assembly));
  };
  absl::StatusOr<std::vector<PassResult>> results =
      pipeline.Run(after, {.verify_each = true, .remarks = true, .allow_unstructured = true});
  if (!results.ok()) return failure(std::string(results.status().message()));
  CFGKIT_ASSIGN_OR_RETURN(std::string text, PrintModule(after));
  PassRun run = {std::move(before), std::move(after), std::move(text), *std::move(results)};
  if (!run.changed() && run.text != PrintModule(run.before).value_or("")) {
    return failure("the passes reported no change, but gave:\n" + run.text);
  }
  if (!AllWeightsFit(run.after) && AllWeightsFit(run.before)) {
    return failure("branch weights do not fit their branch in:\n" + run.text);
  }
  return run;
}

::testing::AssertionResult KeepsBehaviour(const absl::StatusOr<PassRun>& run,
                                          std::string_view function) {
  if (!run.ok()) return ::testing::AssertionFailure() << run.status().message();
  bool has_ended = false;
  for (const std::array<uint64_t, 3>& arguments : kArgumentSets) {
    const Outcome before = Interpret(run->before, function, arguments);
    has_ended |= before.has_ended();
    const std::string difference = Difference(before, Interpret(run->after, function, arguments));
    if (difference.empty()) continue;
    return ::testing::AssertionFailure() << "with arguments " << ::testing::PrintToString(arguments)
                                         << ", " << difference << "\nbefore:\n"
                                         << PrintModule(run->before).value_or("") << "\nafter:\n"
                                         << run->text;
  }
  if (has_ended) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "every run of the input traps or spins:\n"
                                       << PrintModule(run->before).value_or("");
}

std::string EndingProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options) {
  constexpr uint32_t kBeyondOtherSeeds = 1 << 20;
  for (;; seed += kBeyondOtherSeeds) {
    std::string text = RandomProgram(seed, max_blocks, options);
    const absl::StatusOr<Module> module = ParseAssembly(text);
    const auto ends = [&](const std::array<uint64_t, 3>& arguments) {
      return Interpret(*module, "f", arguments).has_ended();
    };
    if (!module.ok() || std::ranges::any_of(kArgumentSets, ends)) return text;
  }
}

int64_t CheckRandomPrograms(std::string_view pipeline, std::string_view counter,
                            const std::function<bool(const PassRun&)>& check) {
  int64_t total = 0;
  for (uint32_t seed = 0; seed < kRandomPrograms; ++seed) {
    const ProgramOptions options = {
        .invokes = seed % 2 == 0, .indirect_branches = seed % 3 == 0, .stack_slots = true};
    const auto run = RunPasses(EndingProgram(seed, 14, options), pipeline);
    const ::testing::AssertionResult kept = KeepsBehaviour(run);
    EXPECT_TRUE(kept) << "seed " << seed;
    if (!kept) break;
    EXPECT_TRUE(check(*run)) << "seed " << seed << "\n" << run->text;
    total += run->Count(counter);
  }
  return total;
}

}  // namespace cfgkit::testing
