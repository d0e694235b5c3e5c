// Runs every pass on seeded programs with what passes must take special care of.

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "cfg/testing/random_program.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"
#include "passes/pass_table.h"
#include "passes/testing/pass_tester.h"
#include "passes/testing/reference.h"

namespace cfgkit::testing {
namespace {

std::vector<std::string> PipelinesForPlainCode() {
  std::vector<std::string> pipelines = {
      "structurizecfg<wasm>", "structurizecfg<r600;clone-budget=50>", "structurizecfg<simt>",
      "structurizecfg<shader;unique-blocks>",
      "mem2reg,simplifycfg,jump-threading<threshold=99>,dfa-jump-threading<threshold=99>"};
  for (const PassInfo* pass : BuiltInPasses()) {
    if (!pass->name.starts_with("openmp-")) pipelines.emplace_back(pass->name);
  }
  return pipelines;
}

class EveryPassTest : public ::testing::TestWithParam<ProgramKind> {};

INSTANTIATE_TEST_SUITE_P(Kinds, EveryPassTest, ::testing::ValuesIn(kProgramKinds),
                         [](const auto& each) { return each.param.name; });

// Only the first failure of each pipeline is shown.
TEST_P(EveryPassTest, KeepsBehaviourAndLoopHints) {
  constexpr uint32_t kMostNodes = 14;
  const uint32_t seeds = Scaled(64);
  std::set<std::string> failed;
  uint32_t changes = 0;
  for (uint32_t seed = 0; seed < seeds; ++seed) {
    const std::string text = RandomProgram(LeakyGraph(seed, kMostNodes), seed, GetParam().options);
    const absl::StatusOr<Reference> reference = Reference::Of(text);
    ASSERT_TRUE(reference.ok()) << reference.status() << text;
    for (const std::string& pipeline : PipelinesForPlainCode()) {
      if (failed.contains(pipeline)) continue;
      const absl::StatusOr<bool> changed = reference->Check(pipeline);
      changes += changed.value_or(false) ? 1 : 0;
      if (changed.ok()) continue;
      failed.insert(pipeline);
      ADD_FAILURE() << pipeline << ", seed " << seed << ": " << changed.status().message();
    }
  }
  EXPECT_GT(changes, 2 * seeds);
}

}  // namespace
}  // namespace cfgkit::testing
