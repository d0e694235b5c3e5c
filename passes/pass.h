// What a pass is, ours or a user's.

#ifndef PASSES_PASS_H_
#define PASSES_PASS_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct Remark {
  // A warning is always shown.
  enum class Kind : uint8_t { kApplied, kMissed, kWarning };

  Kind kind;
  GlobalId function;  // None if it concerns the module.
  std::string message;
  bool unfinished = false;  // See `PassReport::LeftUnfinished`.
};

// What a pass has to say about one run.
class PassReport {
 public:
  using Counters = std::map<std::string, int64_t, std::less<>>;

  explicit PassReport(bool wants_remarks = true) : wants_remarks_(wants_remarks) {}

  // If false, only warnings are kept, and a pass need not spend time on the others.
  bool wants_remarks() const { return wants_remarks_; }

  void Add(Remark::Kind kind, GlobalId function, std::string message);

  // Says that `function` is sound, but lacks the form that the pass promises to whatever comes
  // next. That fails the pipeline, or with `PipelineOptions::allow_unstructured` is a warning.
  void LeftUnfinished(GlobalId function, std::string why);

  // Adds to a statistic, such as "blocks cloned".
  void Count(std::string_view what, int64_t amount = 1);

  const std::vector<Remark>& remarks() const { return remarks_; }
  const Counters& counters() const { return counters_; }

 private:
  bool wants_remarks_;
  std::vector<Remark> remarks_;
  Counters counters_;
};

// Changes one body at a time, and nothing else. Each thread has an instance of its own, which may
// keep working memory from function to function, but whose results must not depend on it.
class FunctionPass {
 public:
  virtual ~FunctionPass() = default;
  // Returns whether the body changed. It was verified before.
  virtual absl::StatusOr<bool> Run(const Module& module, Body& body, PassReport& report) = 0;
};

// May add globals and look across functions. Every body is loaded before it runs.
class ModulePass {
 public:
  virtual ~ModulePass() = default;
  // Returns whether the module changed.
  virtual absl::StatusOr<bool> Run(Module& module, PassReport& report) = 0;
};

}  // namespace cfgkit

#endif  // PASSES_PASS_H_
