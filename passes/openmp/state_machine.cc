#include "passes/openmp/state_machine.h"

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/worker_loop.h"
#include "passes/pass.h"
#include "passes/pass_info.h"
#include "passes/utils/convergence_tokens.h"

namespace cfgkit {
namespace {

// Why the kernel's workers need no new loop; empty if they do.
std::string_view ReasonToPass(const Kernel& kernel) {
  if (kernel.mode == KernelMode::kSpmd) return "an SPMD kernel has no workers";
  if (kernel.worker_loop == WorkerLoop::kInKernel) return "it has one already";
  if (kernel.worker_loop == WorkerLoop::kNone) return "it does not use the runtime's";
  return "";
}

class OpenMpStateMachine : public ModulePass {
 public:
  explicit OpenMpStateMachine(const PassOptions& options) : options_(options) {}

  absl::StatusOr<bool> Run(Module& module, PassReport& report) override {
    CFGKIT_ASSIGN_OR_RETURN(const std::vector<Kernel> kernels, FindKernels(module));
    for (const Kernel& kernel : kernels) ++environment_users_[kernel.environment];
    bool changed = false;
    for (const Kernel& kernel : kernels) {
      if (!options_.Selects(kernel.function) || !IsFit(module, kernel, report)) continue;
      CFGKIT_RETURN_IF_ERROR(openmp::AddWorkerLoop(module, kernel));
      report.Add(Remark::Kind::kApplied, kernel.function,
                 kernel.has_unknown_regions
                     ? "added a worker loop, with an indirect call since some regions are unknown"
                     : "added a worker loop that calls every region directly");
      report.Count("worker loops added");
      changed = true;
    }
    return changed;
  }

 private:
  // Says why, if it is not.
  bool IsFit(const Module& module, const Kernel& kernel, PassReport& report) {
    const auto refuse = [&](Remark::Kind kind, std::string_view reason) {
      report.Add(kind, kernel.function, "no worker loop added: " + std::string(reason));
      return false;
    };
    for (const KernelProblem& problem : kernel.problems) {
      // The runtime's loop would wait for ever on such a path just the same.
      if (problem.kind == KernelProblem::Kind::kMissedDeinit) continue;
      if (problem.kind == KernelProblem::Kind::kRuntimeInlined && kernel.mode == KernelMode::kSpmd)
        continue;
      return refuse(Remark::Kind::kWarning, Describe(problem.kind));
    }
    if (const std::string_view reason = ReasonToPass(kernel); !reason.empty()) {
      return refuse(Remark::Kind::kMissed, reason);
    }
    if (kernel.environment && environment_users_[kernel.environment] > 1) {
      return refuse(Remark::Kind::kWarning, "another kernel shares its environment");
    }
    if (internal::UsesConvergenceTokens(IrView(module, *module.body(kernel.function)))) {
      return refuse(Remark::Kind::kWarning, "it uses convergence tokens");
    }
    if (openmp::HasPrunedRuntime(module, kernel)) {
      return refuse(Remark::Kind::kWarning,
                    "the runtime is linked in, without the functions that a worker loop calls");
    }
    return true;
  }

  const PassOptions options_;
  std::map<GlobalId, int> environment_users_;
};

}  // namespace

constinit const PassInfo kOpenMpStateMachinePass = {
    .name = "openmp-state-machine",
    .summary = "Gives each generic OpenMP kernel a worker loop that calls its regions directly",
    .make_module_pass = MakeModulePass<OpenMpStateMachine>};

}  // namespace cfgkit
