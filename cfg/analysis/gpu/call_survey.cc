#include "cfg/analysis/gpu/call_survey.h"

#include <optional>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/calls.h"
#include "cfg/analysis/gpu/call_surveyor.h"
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
namespace internal {

CallSurveyor::CallSurveyor(Module& module)
    : module_(module),
      target_(GpuTargetOf(module)),
      functions_(module.DefinedFunctions()),
      calls_(module.global_count()) {
  module.SetAnnotations(FindAnnotations(module));
  for (GlobalId function : functions_) {
    module.global(function).is_never_called = false;
    module.global(function).makes_convergent_call = true;
  }
}

bool CallSurveyor::Add(const Body& body) {
  const IrView ir(module_, body);
  Calls& calls = calls_[body.function()];
  bool asks_callee = false;
  for (BlockId block : body.blocks()) {
    for (InstId inst : body.insts(block)) {
      if (!IsCall(body.opcode(inst))) continue;
      const GlobalId callee = ir.CalledFunction(inst);
      const bool is_defined = callee && module_.global(callee).has_body;
      if (is_defined) calls.definitions.push_back(callee);
      if (!callee && !AsInlineAsm(ir, CallView(body, inst).callee())) {
        calls_indirectly_ = true;
        asks_callee = true;  // A pass may find out what it calls.
      }
      if (calls.any_convergent && (asks_callee || !is_defined)) continue;
      const std::optional<bool> convergent = IsConvergentInItself(ir, inst);
      calls.any_convergent |= convergent.value_or(false);
      asks_callee |= !convergent;
    }
  }
  return asks_callee || MayBeLaunched(ir, target_);
}

absl::Status CallSurveyor::Finish() {
  std::optional<CallGraph> addresses;
  if (calls_indirectly_) {
    CFGKIT_ASSIGN_OR_RETURN(addresses, CallGraph::Build(module_));
  }
  IdMap<GlobalId, std::vector<GlobalId>> callers(module_.global_count());
  std::vector<GlobalId> convergent;  // Their callers have yet to learn of it.
  for (GlobalId function : functions_) {
    for (GlobalId callee : calls_[function].definitions) callers[callee].push_back(function);
    if (calls_[function].any_convergent) convergent.push_back(function);
  }
  for (GlobalId function : functions_) {
    module_.global(function).makes_convergent_call = false;
    module_.global(function).is_never_called =
        callers[function].empty() && !(addresses && addresses->may_be_called_indirectly(function));
  }
  while (!convergent.empty()) {
    const GlobalId function = convergent.back();
    convergent.pop_back();
    std::optional<bool>& known = module_.global(function).makes_convergent_call;
    if (known == true) continue;
    known = true;
    convergent.insert(convergent.end(), callers[function].begin(), callers[function].end());
  }
  return absl::OkStatus();
}

}  // namespace internal

absl::Status SurveyGpuCalls(Module& module) {
  if (GpuTargetOf(module) == GpuTarget::kNone) return absl::OkStatus();
  internal::CallSurveyor surveyor(module);
  BodyLoader loader(module);
  for (GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    surveyor.Add(*body);
  }
  return surveyor.Finish();
}

}  // namespace cfgkit
