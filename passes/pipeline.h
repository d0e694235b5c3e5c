// Runs passes in order, the library's and the caller's alike.
//
//   absl::StatusOr<Pipeline> pipeline = Pipeline::Parse("mem2reg,structurizecfg<simt>");
//   absl::StatusOr<std::vector<PassResult>> results = pipeline->Run(module);

#ifndef PASSES_PIPELINE_H_
#define PASSES_PIPELINE_H_

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/pass.h"
#include "passes/pass_info.h"

namespace cfgkit {

// What one pass did.
struct PassResult {
  std::string name;
  bool changed = false;
  double seconds = 0;
  std::vector<Remark> remarks = {};  // In order of function.
  PassReport::Counters counters = {};
};

struct PipelineOptions {
  // The result is the same on any number.
  int threads = 1;
  // Passes need a sound module. Turn this off only if it is known to be one.
  bool verify_input = true;
  // Verifies after each pass that changes something.
  bool verify_each = false;
  // Whether to collect remarks other than warnings.
  bool remarks = false;
  bool ignore_optnone = false;
  // If set, passes change this function alone. A ModulePass must ask `PassOptions::Selects`.
  GlobalId only_function = {};
  // Called after each pass, before `verify_each` checks its work. An error stops the run.
  std::function<absl::Status(const PassResult&)> after_pass = {};
  // A function that a structurizing or lowering pass cannot bring into its form is a warning, and
  // not an error.
  bool allow_unstructured = false;
};

// Whether `allow_unstructured` would have let a pipeline get past this error.
bool IsUnstructuredError(const absl::Status& status);

namespace internal {

struct Step {
  template <typename Pass>
  using Factory = std::function<absl::StatusOr<std::unique_ptr<Pass>>(const PassOptions&)>;

  std::string name;
  PassOptions options = {};
  bool optimizes = false;
  Factory<FunctionPass> make_function_pass = {};
  Factory<ModulePass> make_module_pass = {};
};

}  // namespace internal

class Pipeline {
 public:
  // Reads "a,b<flag;number=1>". Names are looked up in `own_passes` and then among the built-in
  // ones. LLVM's `function(...)` and `module(...)` groupings are allowed and have no effect.
  static absl::StatusOr<Pipeline> Parse(std::string_view text,
                                        std::span<const PassInfo> own_passes = {});

  // Each of these appends. `make` is called once on each thread.
  void Add(const PassInfo& pass, const PassOptions& options = {});
  void Add(std::string name, std::function<std::unique_ptr<FunctionPass>()> make);
  void Add(std::string name, std::function<std::unique_ptr<ModulePass>()> make);
  void Add(const Pipeline& other);

  // Loads every body and runs the passes. An error names the pass and the function, and leaves the
  // module partly transformed.
  absl::StatusOr<std::vector<PassResult>> Run(Module& module,
                                              const PipelineOptions& options = {}) const;

  std::span<const internal::Step> steps() const { return steps_; }

 private:
  std::vector<internal::Step> steps_;
};

}  // namespace cfgkit

#endif  // PASSES_PIPELINE_H_
