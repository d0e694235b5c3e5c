#include "cfg/analysis/gpu/call_survey.h"

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/calls.h"
#include "cfg/analysis/convergence.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/body.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

class CallSurvey {
 public:
  explicit CallSurvey(Module& module)
      : module_(module), functions_(module.DefinedFunctions()), callers_(module.global_count()) {}

  absl::Status Run() {
    // So that at first only those calls are convergent which are so in themselves.
    for (GlobalId function : functions_) module_.global(function).makes_convergent_call = false;
    BodyLoader loader(module_);
    for (GlobalId function : functions_) {
      CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
      AddBody(IrView(module_, *body));
    }
    SpreadToCallers();
    return NoteUncalled();
  }

  void Forget() {
    for (GlobalId function : functions_) {
      module_.global(function).is_never_called = false;
      module_.global(function).makes_convergent_call = std::nullopt;
    }
  }

 private:
  void AddBody(const IrView& ir) {
    const Body& body = ir.body();
    bool is_convergent = false;
    for (BlockId block : body.blocks()) {
      for (InstId inst : body.insts(block)) {
        if (!IsCall(body.opcode(inst))) continue;
        is_convergent = is_convergent || IsConvergent(ir, inst);
        const GlobalId callee = ir.CalledFunction(inst);
        if (!callee) {
          calls_indirectly_ |= !internal::AsInlineAsm(ir, CallView(body, inst).callee());
        } else if (module_.global(callee).has_body) {
          callers_[callee].push_back(body.function());
        }
      }
    }
    if (is_convergent) convergent_.push_back(body.function());
  }

  void SpreadToCallers() {
    while (!convergent_.empty()) {
      const GlobalId function = convergent_.back();
      convergent_.pop_back();
      std::optional<bool>& known = module_.global(function).makes_convergent_call;
      if (known == true) continue;
      known = true;
      convergent_.insert(convergent_.end(), callers_[function].begin(), callers_[function].end());
    }
  }

  absl::Status NoteUncalled() {
    std::optional<CallGraph> addresses;
    if (calls_indirectly_) {
      CFGKIT_ASSIGN_OR_RETURN(addresses, CallGraph::Build(module_));
    }
    for (GlobalId function : functions_) {
      module_.global(function).is_never_called =
          callers_[function].empty() &&
          !(addresses && addresses->may_be_called_indirectly(function));
    }
    return absl::OkStatus();
  }

  Module& module_;
  const std::vector<GlobalId> functions_;
  IdMap<GlobalId, std::vector<GlobalId>> callers_;
  std::vector<GlobalId> convergent_;  // Their callers have yet to learn of it.
  bool calls_indirectly_ = false;
};

}  // namespace

absl::Status SurveyGpuCalls(Module& module) {
  if (GpuTargetOf(module) == GpuTarget::kNone) return absl::OkStatus();
  module.SetAnnotations(internal::FindAnnotations(module));
  CallSurvey survey(module);
  absl::Status status = survey.Run();
  if (!status.ok()) survey.Forget();
  return status;
}

}  // namespace cfgkit
