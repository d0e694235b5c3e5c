#include "passes/openmp/kernel.h"

#include <algorithm>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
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
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_context.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/argument_slots.h"
#include "passes/openmp/launch_bounds.h"
#include "passes/openmp/scaffolding.h"
#include "passes/pass.h"
#include "passes/pass_info.h"
#include "passes/utils/convergence_tokens.h"

namespace cfgkit {
namespace {

// What the checks of each function need to know of the module, found once. The module's own search
// for a name takes linear time.
struct ModuleFacts {
  explicit ModuleFacts(const Module& module);

  GlobalId Find(std::string_view name) const {
    const auto found = globals.find(name);
    return found == globals.end() ? GlobalId() : found->second;
  }

  std::map<std::string_view, GlobalId> globals;
  std::string obstacle;  // Why it can hold no new kernel; empty if it can.
  bool has_convergent_runtime;
};

// It has the init call, or calls a function that does, as clang's kernels do when they have debug
// info; or it has an environment, which outlives that call when the runtime is inlined.
bool IsKernelAlready(const Module& module, const ModuleFacts& facts, const CallGraph& calls,
                     GlobalId function) {
  const auto calls_init = [&](GlobalId caller) {
    return std::ranges::any_of(calls.callees(caller), [&](GlobalId callee) {
      return module.global(callee).intrinsic->id == Intrinsic::kOmpInit;
    });
  };
  const auto has_variable = [&](std::string_view suffix) {
    const GlobalId found = facts.Find(std::string(module.global(function).name).append(suffix));
    return found && module.global(found).kind == GlobalKind::kVariable;
  };
  return calls_init(function) || std::ranges::any_of(calls.callees(function), calls_init) ||
         has_variable(openmp::kEnvironmentSuffix) || has_variable(openmp::kModeSuffix);
}

bool IsMarked(const IrView& ir) {
  return internal::IsMarkedAsKernel(ir) ||
         ir.module().attributes().Find(ir.function().attributes, AttributeSlot::kFunction,
                                       openmp::kKernelAttribute) != nullptr;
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
             ir.IntrinsicOf(inst).Has(CallTrait::kFixesExit);
    });
  });
}

// The pass moves and widens the parameters, so nothing else may say where one is.
bool NamesParametersByPlace(const IrView& ir) {
  constexpr std::string_view kKeys[] = {"align",     "grid_constant", "rdoimage",
                                        "rdwrimage", "sampler",       "wroimage"};
  for (const internal::NvvmAnnotation& annotation : internal::NvvmAnnotationsOf(ir)) {
    if (std::ranges::count(kKeys, annotation.key) != 0) return true;
  }
  for (InstId inst : IdRange<InstId>(ir.body().inst_count())) {
    if (ir.IntrinsicOf(inst).id == Intrinsic::kKernelArguments) return true;
  }
  return ir.FunctionHas(AttributeKind::kAllocSize) || ir.FunctionHas(AttributeKind::kNaked);
}

bool HasConvergentRuntime(const Module& module) {
  const auto is_convergent = [&](Intrinsic id) {
    const GlobalId function = openmp::FindRuntimeFunction(module, id);
    return function &&
           module.attributes().Find(module.global(function).attributes, AttributeSlot::kFunction,
                                    AttributeKind::kConvergent) != nullptr;
  };
  return is_convergent(Intrinsic::kOmpInit) || is_convergent(Intrinsic::kOmpDeinit);
}

std::string ModuleObstacle(const Module& module) {
  const std::string& triple = module.header().triple;
  const GpuTarget target = GpuTargetOf(module);
  const auto has = [&](std::string_view word) { return triple.find(word) != std::string::npos; };
  const bool is_served =
      (target == GpuTarget::kAmdgcn && (triple.empty() || has("-amdhsa"))) ||
      (target == GpuTarget::kNvptx && (triple.empty() || (has("nvptx64") && !has("-nvcl"))));
  if (!is_served) {
    return "the target must be amdgcn-amd-amdhsa or nvptx64-nvidia-cuda, but the module names " +
           (triple.empty() ? "none" : triple);
  }
  if (!module.dialect().Has(Feature::kOpaquePointers))
    return "today's runtime needs opaque pointers";
  // A private copy may have been cut down to what the present kernels need, and another copy would
  // have other state.
  const GlobalId init = openmp::FindRuntimeFunction(module, Intrinsic::kOmpInit);
  if (openmp::HasRuntimeLinkedIn(module) && (!init || module.global(init).has_local_linkage())) {
    return "the module has a private copy of the runtime; make kernels before linking that in";
  }
  return "";
}

ModuleFacts::ModuleFacts(const Module& module)
    : obstacle(ModuleObstacle(module)), has_convergent_runtime(HasConvergentRuntime(module)) {
  for (GlobalId id : module.globals()) globals.emplace(module.global(id).name, id);
}

// Why a function with a body has the wrong shape for a kernel; empty if it has not.
std::string_view ShapeObstacle(const IrView& ir, const CallGraph& calls) {
  const GlobalId function = ir.body().function();
  if (ir.function().name.empty()) return "it has no name";
  if (ir.function_type().element != kVoidType || HasParameterWith(ir, AttributeKind::kStructRet)) {
    return "it returns a value";
  }
  if (ir.function_type().variadic) return "it is variadic";
  if (!calls.callers(function).empty()) return "the module calls it";
  if (calls.may_be_called_indirectly(function) && !IsMarked(ir))
    return "the module may call it through a pointer";
  return "";
}

bool IsPtxName(std::string_view name) {
  const auto is_allowed = [](char each) {
    return absl::ascii_isalnum(each) || each == '_' || each == '$';
  };
  return std::ranges::all_of(name, is_allowed) && !absl::ascii_isdigit(name.front());
}

// A failure's message is the reason, as a clause.
absl::StatusOr<openmp::KernelPlan> PlanKernel(const Module& module, const ModuleFacts& facts,
                                              const CallGraph& calls, GlobalId function) {
  const auto refuse = [](std::string_view reason) {
    return absl::FailedPreconditionError(std::string(reason));
  };
  if (module.body(function) == nullptr) return refuse("it has no body");
  if (IsKernelAlready(module, facts, calls, function)) return refuse("it is one already");
  const IrView ir(module, *module.body(function));
  if (const std::string_view reason = ShapeObstacle(ir, calls); !reason.empty())
    return refuse(reason);
  if (!facts.obstacle.empty()) return refuse(facts.obstacle);
  if (HasOtherWayOut(ir))
    return refuse("it may be left through a funclet, or by a call that nothing may follow");
  if (NamesParametersByPlace(ir)) return refuse("it relies on where its parameters are");
  // Our calls of the runtime would have no token.
  if (facts.has_convergent_runtime && internal::UsesConvergenceTokens(ir))
    return refuse("it has convergence tokens, and the runtime is declared convergent");
  const std::string name(ir.function().name);
  if (GpuTargetOf(module) == GpuTarget::kNvptx && !IsPtxName(name)) {
    return refuse("PTX cannot spell its name");
  }
  if (facts.Find(name + std::string(openmp::kEnvironmentSuffix)) ||
      facts.Find(name + std::string(openmp::kDynamicEnvironmentSuffix))) {
    return refuse("the name of its environment is taken");
  }
  CFGKIT_ASSIGN_OR_RETURN(std::vector<openmp::SlotUse> slots, openmp::PlanArgumentSlots(ir));
  CFGKIT_ASSIGN_OR_RETURN(const openmp::LaunchBounds bounds, openmp::ReadLaunchBounds(ir));
  return openmp::KernelPlan{function, std::move(slots), bounds};
}

// Changes nothing unless each can become a kernel.
absl::Status MakeKernels(Module& module, const ModuleFacts& facts, const CallGraph& calls,
                         std::span<const GlobalId> functions, KernelMode mode) {
  std::vector<openmp::KernelPlan> plans;
  for (GlobalId function : functions) {
    absl::StatusOr<openmp::KernelPlan> plan = PlanKernel(module, facts, calls, function);
    if (!plan.ok()) {
      return internal::InContext(
          "@" + std::string(module.global(function).name) + " cannot become a kernel",
          plan.status());
    }
    plans.push_back(*std::move(plan));
  }
  return openmp::AddScaffolding(module, plans, mode);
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
    std::vector<GlobalId> functions = Candidates(module, calls);
    if (functions.empty()) {
      report.Add(Remark::Kind::kWarning, {}, "no function is marked as a kernel or looks like one");
    }
    const ModuleFacts facts(module);
    std::erase_if(functions, [&](GlobalId function) {
      if (!IsKernelAlready(module, facts, calls, function)) return false;
      report.Add(Remark::Kind::kMissed, function, "not made a kernel: it is one already");
      return true;
    });
    CFGKIT_RETURN_IF_ERROR(MakeKernels(module, facts, calls, functions, mode_));
    for (GlobalId function : functions) {
      report.Add(Remark::Kind::kApplied, function,
                 "made a kernel in " + std::string(Spelling(mode_)) + " mode");
      report.Count("kernels made");
    }
    return !functions.empty();
  }

 private:
  static std::vector<GlobalId> Candidates(const Module& module, const CallGraph& calls) {
    std::vector<GlobalId> marked;
    std::vector<GlobalId> plain;
    for (GlobalId id : module.DefinedFunctions()) {
      const IrView ir(module, *module.body(id));
      if (IsMarked(ir)) {
        marked.push_back(id);
      } else if (!ir.function().has_local_linkage() && ShapeObstacle(ir, calls).empty()) {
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
  return MakeKernels(module, ModuleFacts(module), calls, {&function, 1}, mode);
}

constinit const PassInfo kOpenMpKernelPass = {
    .name = "openmp-kernel",
    .summary = "Turns a plain function into an OpenMP offload kernel",
    .options = kOptions,
    .make_module_pass = MakePass};

}  // namespace cfgkit
