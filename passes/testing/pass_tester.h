// What every test of a pass does: parse, run, verify, and hold the result against the input.

#ifndef PASSES_TESTING_PASS_TESTER_H_
#define PASSES_TESTING_PASS_TESTER_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/module.h"
#include "gtest/gtest.h"
#include "passes/pipeline.h"

namespace cfgkit::testing {

struct PassRun {
  bool changed() const;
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
::testing::AssertionResult KeepsBehaviour(const absl::StatusOr<PassRun>& run,
                                          std::string_view function = "f");

}  // namespace cfgkit::testing

#endif  // PASSES_TESTING_PASS_TESTER_H_
