// The engine of both threading passes: prepares a body, has it planned, and applies the plans.

#ifndef PASSES_JUMP_THREADING_THREADER_H_
#define PASSES_JUMP_THREADING_THREADER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/ssa_repair.h"
#include "passes/jump_threading/planner.h"
#include "passes/jump_threading/sources.h"
#include "passes/jump_threading/workspace.h"
#include "passes/pass.h"
#include "passes/pass_info.h"

namespace cfgkit::jump_threading {

// What a pass wants threaded.
class Strategy {
 public:
  virtual ~Strategy() = default;
  // Looks at the body as it is.
  virtual Sources FindSources(Workspace& workspace, DataLayout* layout) = 0;
  // Makes its requests of the prepared body. The plans of a call may be dropped for those of the
  // next call, on a body with fewer choices unfolded.
  virtual void MakeRequests(Workspace& workspace, Planner& planner) = 0;
};

// Reuse one object from body to body of one module.
class Threader {
 public:
  // Comes before a function's first round. The budget lets it grow by `least_growth` and a share of
  // its size, and has steps that are linear in that.
  Budget StartFunction(const IrView& ir, int64_t least_growth, double share);

  // One round, which threads what can be threaded at once. Returns whether the code changed.
  absl::StatusOr<bool> Run(const Module& module, Body& body, Strategy& strategy, Budget& budget,
                           PassReport& report);

  GpuTarget GpuOf(const Module& module);
  // Null if the module's is malformed.
  DataLayout* LayoutOf(const Module& module);

 private:
  bool MakePlans(Builder& builder, const Sources& sources, Strategy& strategy, Budget& budget);
  absl::Status ApplyPlans(const Module& module, Body& body, PassReport& report);

  std::optional<GpuTarget> gpu_;
  std::optional<absl::StatusOr<DataLayout>> layout_;
  Workspace workspace_;
  Planner planner_;
  SsaRepair repair_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_THREADER_H_
