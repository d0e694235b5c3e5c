// Runs one step of a pipeline, whether on a whole module or on each function in its turn.

#ifndef PASSES_STEP_RUNNER_H_
#define PASSES_STEP_RUNNER_H_

#include <cstdint>
#include <memory>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/module.h"
#include "passes/pass.h"
#include "passes/pipeline.h"

namespace cfgkit::internal {

// No other error of the library has it.
inline constexpr absl::StatusCode kUnstructuredCode = absl::StatusCode::kOutOfRange;

// One thread's share of a function pass.
class FunctionRunner {
 public:
  FunctionRunner(const Step& step, const Module& module, const PipelineOptions& options);

  // An error names the pass and the function.
  absl::Status Run(Body& body);
  // For when the thread is done. The caller guards `result`.
  void AddTo(PassResult& result);

 private:
  const Step& step_;
  const Module& module_;
  const bool skips_optnone_;
  absl::StatusOr<std::unique_ptr<FunctionPass>> pass_;
  PassReport report_;
  int64_t changed_count_ = 0;
};

absl::Status RunModuleStep(const Step& step, Module& module, const PipelineOptions& options,
                           PassResult& result);

// Once a step has run on all functions: orders its remarks, fails if it left a function unfinished,
// and calls `after_pass`.
absl::Status EndStep(const Step& step, const Module& module, const PipelineOptions& options,
                     PassResult& result);

// For the verifier's verdict on what `step` made.
absl::Status Blame(const Step& step, const absl::Status& verdict);

}  // namespace cfgkit::internal

#endif  // PASSES_STEP_RUNNER_H_
