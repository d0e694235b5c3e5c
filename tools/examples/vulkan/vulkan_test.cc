// Runs the output of spirv_backend on a real driver, and its input in the lock-step interpreter.

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "bitcode/assembly/parser.h"
#include "cfg/testing/lock_step.h"
#include "cfg/testing/random_shader.h"
#include "cfg/testing/scale.h"
#include "gtest/gtest.h"
#include "tools/examples/vulkan/software_device.h"

namespace cfgkit::testing {
namespace {

std::string ContentsOf(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

class VulkanTest : public ::testing::Test {
 protected:
  static void SetUpTestSuite() {
    // A subgroup is one vector of the host, here of eight words whatever the processor.
    setenv("LP_NATIVE_VECTOR_WIDTH", "256", /*replace=*/1);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", /*replace=*/1);
  }

  void SetUp() override { ASSERT_EQ(device_.subgroup_size(), kShaderLanes); }

  // Empty if the example fails, or its output is not valid.
  Buffers RunOnDriver(const std::string& input, const std::string& entry_point,
                      const Buffers& buffers) {
    const std::string path = ::testing::TempDir() + "shader.spv";
    const std::string all = absl::Substitute(
        "tools/examples/spirv_backend '$0' >'$1asm' && spirv-as $2 '$1asm' -o '$1' && spirv-val $2 "
        "'$1'",
        input, path, "--target-env vulkan1.1");
    // NOLINTNEXTLINE(bugprone-command-processor): the example and both tools are programs.
    if (std::system(all.c_str()) != 0) return {};
    const std::string bytes = ContentsOf(path);
    std::vector<uint32_t> words(bytes.size() / sizeof(uint32_t));
    std::memcpy(words.data(), bytes.data(), words.size() * sizeof(uint32_t));
    return device_.Run(words, entry_point, buffers);
  }

  void ExpectSameResults(const std::string& path, const std::string& entry_point, uint32_t seed) {
    const LockStepOptions options = ShaderOptions(seed);
    const LockStepRun run =
        RunInLockStep(ParseAssembly(ContentsOf(path)).value(), entry_point, {}, options);
    for (const Outcome& lane : run.lanes)
      ASSERT_EQ(lane.state, Thread::State::kReturned) << lane.fault;
    ASSERT_FALSE(run.buffers.empty());
    ASSERT_NE(run.buffers, options.buffers);
    EXPECT_EQ(RunOnDriver(path, entry_point, options.buffers), run.buffers) << path << "\n"
                                                                            << ContentsOf(path);
  }

  SoftwareDevice device_;
};

TEST_F(VulkanTest, RunsWhatClangMakesOfHlsl) {
  for (uint32_t seed = 0; seed < 4; ++seed) {
    ExpectSameResults("testdata/examples/search.ll", "main", seed);
  }
}

// CFGKIT_KERNELS=N runs that many.
TEST_F(VulkanTest, RandomShadersGiveTheInterpretersResults) {
  for (uint32_t seed = 0; seed < Scaled(100); ++seed) {
    const std::string path = absl::StrCat(::testing::TempDir(), "seed_", seed, ".ll");
    std::ofstream(path) << RandomShader(seed, /*has_tokens=*/seed % 3 != 0);
    ExpectSameResults(path, "f", seed);
  }
}

}  // namespace
}  // namespace cfgkit::testing
