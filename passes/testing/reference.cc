#include "passes/testing/reference.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "absl/status/status.h"
#include "bitcode/assembly/parser.h"
#include "bitcode/assembly/printer.h"
#include "cfg/support/status_macros.h"
#include "passes/pipeline.h"

namespace cfgkit::testing {
namespace {

// Short runs, since the first calls already take most paths of a small function.
std::vector<Outcome> ShortRunsOf(const Module& module) {
  constexpr uint64_t kRuns = 6;
  std::vector<Outcome> outcomes;
  for (uint64_t run = 0; run < kRuns; ++run) {
    outcomes.push_back(Interpret(module, "f", std::array{run, kRuns - run},
                                 {.calls = 60, .steps_between_calls = 1000}));
  }
  return outcomes;
}

}  // namespace

absl::StatusOr<Reference> Reference::Of(std::string assembly) {
  CFGKIT_ASSIGN_OR_RETURN(const Module module, ParseAssembly(assembly));
  Reference reference;
  reference.outcomes_ = ShortRunsOf(module);
  for (const Outcome& outcome : reference.outcomes_) {
    if (!outcome.fault.empty()) return absl::InternalError("the input stops on " + outcome.fault);
  }
  reference.assembly_ = std::move(assembly);
  return reference;
}

absl::StatusOr<bool> Reference::Check(std::string_view pipeline) const {
  CFGKIT_ASSIGN_OR_RETURN(const Pipeline parsed, Pipeline::Parse(pipeline));
  CFGKIT_ASSIGN_OR_RETURN(Module module, ParseAssembly(assembly_));
  const absl::StatusOr<std::vector<PassResult>> results =
      parsed.Run(module, {.verify_input = false, .verify_each = true, .allow_unstructured = true});
  if (!results.ok()) {
    return absl::InternalError(std::string(results.status().message()) + "\ninput:\n" + assembly_);
  }
  if (std::ranges::none_of(*results, &PassResult::changed)) return false;
  const std::vector<Outcome> after = ShortRunsOf(module);
  for (size_t run = 0; run < after.size(); ++run) {
    std::string fault = Difference(outcomes_[run], after[run]);
    if (fault.empty()) fault = MisplacedLoopHint(outcomes_[run], after[run]);
    if (fault.empty()) continue;
    return absl::InternalError(fault + "\ninput:\n" + assembly_ + "\noutput:\n" +
                               PrintModule(module).value_or(""));
  }
  return true;
}

}  // namespace cfgkit::testing
