#include <cstdint>
#include <random>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/substitute.h"
#include "cfg/graph/graph.h"
#include "cfg/testing/scale.h"
#include "cfg/testing/test_graphs.h"
#include "gtest/gtest.h"
#include "passes/testing/pass_tester.h"

namespace cfgkit::testing {
namespace {

TEST(Mem2RegTest, LeavesNothingToPromote) {
  const auto check = [](const PassRun& run) { return !run.results.back().changed; };
  EXPECT_GT(CheckRandomPrograms("mem2reg,mem2reg", "allocas promoted", check), kRandomPrograms);
}

// Slots `%s0_N` hold numbers, and those of each higher level the address of one a level lower. Each
// block reads or writes a slot, which it reaches through those above.
std::string RandomSlotChains(uint32_t seed) {
  constexpr uint32_t kLevels = 4;
  constexpr uint32_t kSlotsOfLevel = 3;
  std::minstd_rand random(seed + 1);
  const auto pick = [&](uint32_t level) {
    return absl::StrCat("%s", level, "_", random() % kSlotsOfLevel);
  };
  const auto contents = [&](uint32_t level) {
    return level == 0 ? absl::StrCat("i32 ", random() % 100) : "ptr " + pick(level - 1);
  };
  std::string text = "declare i32 @observe(i32)\ndefine i32 @f(i32 %a, i32 %b) {\n";
  for (uint32_t slot = 0; slot < kLevels * kSlotsOfLevel; ++slot) {
    const uint32_t level = slot / kSlotsOfLevel;
    absl::SubstituteAndAppend(&text, "%s$0_$1 = alloca $2\nstore $3, ptr %s$0_$1\n", level,
                              slot % kSlotsOfLevel, level == 0 ? "i32" : "ptr", contents(level));
  }
  text += "br label %b0\n";
  const Graph graph = BusyGraph(seed, 10);
  uint32_t loads = 0;
  const auto reach = [&](uint32_t level) {
    uint32_t above = level + random() % (kLevels - level);
    std::string address = pick(above);
    for (; above > level; --above) {
      absl::StrAppend(&text, "%l", loads, " = load ptr, ptr ", address, "\n");
      address = absl::StrCat("%l", loads++);
    }
    return address;
  };
  for (Node node = 0; node < graph.size(); ++node) {
    absl::StrAppend(&text, "b", node, ":\n");
    const uint32_t level = random() % 2 == 0 ? 0 : random() % kLevels;
    const std::string written = reach(level);
    absl::StrAppend(&text, "store ", contents(level), ", ptr ", written, "\n");
    const std::string read = reach(0);
    absl::SubstituteAndAppend(
        &text, "%v$0 = load i32, ptr $1\n%r$0 = call i32 @observe(i32 %v$0)\n", node, read);
    const auto ways = graph.successors(node);
    if (ways.empty()) {
      text += "ret i32 0\n";
      continue;
    }
    absl::SubstituteAndAppend(&text, "%w$0 = urem i32 %r$0, $1\nswitch i32 %w$0, label %b$2 [",
                              node, ways.size(), ways[0]);
    for (size_t way = 1; way < ways.size(); ++way) {
      absl::StrAppend(&text, " i32 ", way, ", label %b", ways[way]);
    }
    text += " ]\n";
  }
  return text + "}\n";
}

TEST(Mem2RegTest, FollowsAddressesThroughOtherSlots) {
  int64_t promoted = 0;
  for (uint32_t seed = 0; seed < Scaled(40); ++seed) {
    const absl::StatusOr<PassRun> run = RunPasses(RandomSlotChains(seed), "mem2reg");
    ASSERT_TRUE(KeepsBehaviour(run)) << "seed " << seed;
    promoted += run->Count("allocas promoted");
  }
  // The top level is only a quarter of the slots.
  EXPECT_GT(promoted, 8 * Scaled(40));
}

}  // namespace
}  // namespace cfgkit::testing
