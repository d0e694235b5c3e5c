// What every test of a pass does: parse, run, verify, and hold the result against the input.

#ifndef PASSES_TESTING_PASS_TESTER_H_
#define PASSES_TESTING_PASS_TESTER_H_

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/module.h"
#include "cfg/testing/random_program.h"
#include "gtest/gtest.h"
#include "passes/pipeline.h"

namespace cfgkit::testing {

struct PassRun {
  bool changed() const;
  // The sum of a counter over the passes.
  int64_t Count(std::string_view what) const;
  // The output's body of a function that must exist.
  const Body& body(std::string_view function = "f") const;

  Module before;
  Module after;
  std::string text;  // `after`, printed.
  std::vector<PassResult> results;
};

// Fails if the input or the output of any pass is invalid, if branch weights no longer fit their
// branch, or if the passes change something and say that they did not.
absl::StatusOr<PassRun> RunPasses(std::string_view assembly, std::string_view pipeline);
absl::StatusOr<PassRun> RunPasses(std::string_view assembly, const Pipeline& pipeline);

// Interprets `function` before and after, on several sets of arguments. A failure shows both.
// At least one run of the input must end, since any output does as well as one that traps.
::testing::AssertionResult KeepsBehaviour(const absl::StatusOr<PassRun>& run,
                                          std::string_view function = "f");

// A RandomProgram of which a run ends. One that only spins is drawn again.
std::string EndingProgram(uint32_t seed, uint32_t max_blocks, const ProgramOptions& options = {});

inline constexpr uint32_t kRandomPrograms = 96;

// Expects the pipeline to keep the behaviour of that many seeded programs, and `check` to hold of
// each run. Returns the sum of a counter.
int64_t CheckRandomPrograms(std::string_view pipeline, std::string_view counter,
                            const std::function<bool(const PassRun&)>& check);

}  // namespace cfgkit::testing

#endif  // PASSES_TESTING_PASS_TESTER_H_
