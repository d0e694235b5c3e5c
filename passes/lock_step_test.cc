// Runs random kernels in lock step, before and after every pass with every pair of its options.
// The environment variable CFGKIT_KERNELS asks for another number of kernels.

#include "cfg/testing/lock_step.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/test_graphs.h"
#include "cfg/testing/random_program.h"
#include "gtest/gtest.h"
#include "passes/pass_table.h"
#include "passes/pipeline.h"

namespace cfgkit::testing {
namespace {

using absl::StrCat;

constexpr uint32_t kDefaultKernelCount = 200;
constexpr uint32_t kMostBlocks = 16;
constexpr size_t kMixedPassCount = 4;

uint32_t KernelCount() {
  const char* count = std::getenv("CFGKIT_KERNELS");
  return count == nullptr ? kDefaultKernelCount : std::stoul(count);
}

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

class RandomKernel {
 public:
  // One in four may be irreducible.
  explicit RandomKernel(uint32_t seed)
      : graph_(seed % 4 == 0 ? RandomGraph(seed, kMostBlocks)
                             : RandomReducibleGraph(seed, kMostBlocks)),
        text_(RandomProgram(graph_, seed,
                            {.invokes = seed % 11 == 0,
                             .indirect_branches = seed % 13 == 0,
                             .stack_slots = seed % 3 == 0,
                             .metadata = seed % 7 == 0,
                             .kernel = true})),
        arguments_{seed % 5, seed},
        before_(RunInLockStep(ParseAssembly(text_).value(), "f", arguments_)) {}

  // Returns whether the pipeline changed the kernel.
  bool Check(const std::string& pipeline) const {
    Module module = ParseAssembly(text_).value();
    const absl::StatusOr<std::vector<PassResult>> results =
        Pipeline::Parse(pipeline).value().Run(module, {.verify_input = false, .verify_each = true});
    EXPECT_TRUE(results.ok()) << pipeline << ": " << results.status() << "\n" << text_;
    if (!results.ok() || std::ranges::none_of(*results, &PassResult::changed)) return false;

    const LockStepRun after = RunInLockStep(module, "f", arguments_);
    const auto both = [&] {
      return StrCat(pipeline, " turned\n", text_, "\ninto\n", PrintModule(module).value_or(""));
    };
    EXPECT_EQ(after.false_uniformity, "") << both();
    if (CycleNest(graph_).IsReducible()) {
      EXPECT_EQ(Difference(before_, after), "") << both();
    }
    return true;
  }

  const std::string& text() const { return text_; }
  const LockStepRun& run() const { return before_; }

 private:
  Graph graph_;
  std::string text_;
  std::array<uint64_t, 2> arguments_;
  LockStepRun before_;
};

TEST(LockStepTest, NoPassChangesWhichLanesMeet) {
  // The second pass needs the first to give it work.
  std::vector<std::vector<std::string>> variants = {{"openmp-kernel,openmp-state-machine"}};
  for (const PassInfo* pass : BuiltInPasses()) variants.push_back(VariantsOf(*pass));
  std::map<std::string, int> changes;
  for (uint32_t seed = 0; seed < KernelCount() && !HasFailure(); ++seed) {
    SCOPED_TRACE(StrCat("seed ", seed));
    const RandomKernel kernel(seed);
    ASSERT_EQ(kernel.run().false_uniformity, "") << kernel.text();
    for (const std::vector<std::string>& pipelines : variants) {
      for (const std::string& each : pipelines) changes[each] += kernel.Check(each) ? 1 : 0;
    }

    std::minstd_rand random(seed + 1);
    std::vector<std::string> mixed;
    while (mixed.size() < kMixedPassCount) {
      const std::vector<std::string>& choices = variants[random() % variants.size()];
      mixed.push_back(choices[random() % choices.size()]);
    }
    kernel.Check(absl::StrJoin(mixed, ","));
  }
  for (const auto& [pipeline, count] : changes) RecordProperty(pipeline, count);
}

}  // namespace
}  // namespace cfgkit::testing
