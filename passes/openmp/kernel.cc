#include "passes/openmp/kernel.h"

#include <algorithm>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "cfg/analysis/calls.h"
#include "cfg/analysis/gpu/entry_points.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/scaffolding.h"
#include "passes/pass.h"
#include "passes/pass_info.h"

namespace cfgkit {
namespace {

// Also if it calls a function that does, as clang's kernels do when they have debug info.
bool CallsInit(const Module& module, const CallGraph& calls, GlobalId function) {
  const auto calls_init = [&](GlobalId caller) {
    return std::ranges::any_of(calls.callees(caller), [&](GlobalId callee) {
      return module.global(callee).name == openmp::kInit;
    });
  };
  return calls_init(function) || std::ranges::any_of(calls.callees(function), calls_init);
}

bool HasParameterWith(const IrView& ir, AttributeKind kind) {
  const AttributeTable& table = ir.module().attributes();
  return std::ranges::any_of(table.list(ir.function().attributes), [&](SlotAttributes slot) {
    return table.Find(ir.function().attributes, slot.slot, kind) != nullptr;
  });
}

// The footer can come before a `ret` or a `resume`, but not before these.
bool HasOtherWayOut(const IrView& ir) {
  return std::ranges::any_of(ir.body().blocks(), [&](BlockId block) {
    return std::ranges::any_of(ir.body().insts(block), [&](InstId inst) {
      const Opcode opcode = ir.body().opcode(inst);
      return opcode == Opcode::kCleanupRet || opcode == Opcode::kCatchSwitch ||
             ir.CalleeName(inst).starts_with("llvm.experimental.deoptimize");
    });
  });
}

// Why a function with a body cannot become a kernel; empty if it can.
std::string_view Obstacle(const IrView& ir, const CallGraph& calls) {
  const Module& module = ir.module();
  const GlobalId function = ir.body().function();
  const std::string name(ir.function().name);
  if (CallsInit(module, calls, function)) return "it is one already";
  if (!module.dialect().Has(Feature::kOpaquePointers)) {
    return "today's runtime needs opaque pointers";
  }
  if (name.empty()) return "it has no name";
  if (ir.function_type().element != kVoidType || HasParameterWith(ir, AttributeKind::kStructRet)) {
    return "it returns a value";
  }
  if (ir.function_type().variadic) return "it is variadic";
  if (!calls.callers(function).empty()) return "the module calls it";
  if (HasOtherWayOut(ir)) return "it may be left through a funclet or by deoptimizing";
  if (GpuTargetOf(module) == GpuTarget::kAmdgcn && HasParameterWith(ir, AttributeKind::kByVal)) {
    return "an AMDGCN kernel takes no byval parameter";
  }
  if (module.FindGlobal(name + std::string(openmp::kEnvironmentSuffix)) ||
      module.FindGlobal(name + std::string(openmp::kDynamicEnvironmentSuffix))) {
    return "the name of its environment is taken";
  }
  return "";
}

constexpr PassOptionInfo kOptions[] = {
    {"generic", PassOptionInfo::Kind::kFlag,
     "One thread runs the body, and the others wait for parallel regions (the default)"},
    {"spmd", PassOptionInfo::Kind::kFlag, "Every thread runs the body"},
};

class OpenMpKernel : public ModulePass {
 public:
  explicit OpenMpKernel(const PassOptions& options)
      : only_function_(options.only_function()),
        mode_(options.Has("spmd") ? KernelMode::kSpmd : KernelMode::kGeneric) {}

  absl::StatusOr<bool> Run(Module& module, PassReport& report) override {
    if (only_function_) {
      CFGKIT_RETURN_IF_ERROR(MakeOpenMpKernel(module, only_function_, mode_));
      report.Count("kernels made");
      return true;
    }
    CFGKIT_ASSIGN_OR_RETURN(const CallGraph calls, CallGraph::Build(module));
    const std::vector<GlobalId> candidates = Candidates(module, calls);
    if (candidates.empty()) {
      report.Add(Remark::Kind::kWarning, {}, "no function is marked as a kernel or looks like one");
    }
    bool changed = false;
    for (GlobalId function : candidates) {
      const std::string_view obstacle = Obstacle(IrView(module, *module.body(function)), calls);
      if (!obstacle.empty()) {
        report.Add(
            CallsInit(module, calls, function) ? Remark::Kind::kMissed : Remark::Kind::kWarning,
            function, "not made a kernel: " + std::string(obstacle));
        continue;
      }
      CFGKIT_RETURN_IF_ERROR(openmp::AddScaffolding(module, function, mode_));
      report.Add(Remark::Kind::kApplied, function,
                 "made a kernel in " + std::string(Spelling(mode_)) + " mode");
      report.Count("kernels made");
      changed = true;
    }
    return changed;
  }

 private:
  static std::vector<GlobalId> Candidates(const Module& module, const CallGraph& calls) {
    std::vector<GlobalId> marked;
    std::vector<GlobalId> plain;
    for (GlobalId id : module.DefinedFunctions()) {
      const IrView ir(module, *module.body(id));
      if (internal::IsMarkedAsKernel(ir) ||
          module.attributes().Find(ir.function().attributes, AttributeSlot::kFunction,
                                   openmp::kKernelAttribute) != nullptr) {
        marked.push_back(id);
      } else if (!ir.function().has_local_linkage() && ir.function_type().element == kVoidType &&
                 calls.callers(id).empty() && !calls.is_address_taken(id)) {
        plain.push_back(id);
      }
    }
    return marked.empty() ? plain : marked;
  }

  const GlobalId only_function_;
  const KernelMode mode_;
};

absl::StatusOr<std::unique_ptr<ModulePass>> MakePass(const PassOptions& options) {
  if (options.Has("generic") && options.Has("spmd")) {
    return absl::InvalidArgumentError("choose one of generic and spmd");
  }
  return MakeModulePass<OpenMpKernel>(options);
}

}  // namespace

absl::Status MakeOpenMpKernel(Module& module, GlobalId function, KernelMode mode) {
  if (mode == KernelMode::kUnknown) return absl::InvalidArgumentError("a kernel needs a mode");
  CFGKIT_RETURN_IF_ERROR(LoadAllBodies(module));
  CFGKIT_ASSIGN_OR_RETURN(const CallGraph calls, CallGraph::Build(module));
  const Body* body = module.body(function);
  const std::string_view obstacle =
      body == nullptr ? "it has no body" : Obstacle(IrView(module, *body), calls);
  if (obstacle.empty()) return openmp::AddScaffolding(module, function, mode);
  return absl::FailedPreconditionError("@" + std::string(module.global(function).name) +
                                       " cannot become a kernel: " + std::string(obstacle));
}

constinit const PassInfo kOpenMpKernelPass = {
    .name = "openmp-kernel",
    .summary = "Turns a plain function into an OpenMP offload kernel",
    .options = kOptions,
    .make_module_pass = MakePass};

}  // namespace cfgkit
