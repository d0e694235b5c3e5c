// `SurveyGpuCalls`, for a caller who has each body at hand only once.

#ifndef CFG_ANALYSIS_GPU_CALL_SURVEYOR_H_
#define CFG_ANALYSIS_GPU_CALL_SURVEYOR_H_

#include <atomic>
#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

// `IsConvergent` for a call; none where the answer lies in the body of its callee.
std::optional<bool> IsConvergentInItself(const IrView& ir, InstId inst);

class CallSurveyor {
 public:
  // For a GPU's module with sound tables. Until `Finish`, the module has the cautious findings.
  explicit CallSurveyor(Module& module);

  // Any thread may add a sound body. Returns false if no analysis of it will read the findings.
  bool Add(const Body& body);
  // Once all are added, notes the findings in the module.
  absl::Status Finish();

 private:
  struct Calls {
    std::vector<GlobalId> definitions;
    bool any_convergent = false;
  };

  Module& module_;
  const GpuTarget target_;
  const std::vector<GlobalId> functions_;
  IdMap<GlobalId, Calls> calls_;
  std::atomic<bool> calls_indirectly_ = false;
};

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_CALL_SURVEYOR_H_
