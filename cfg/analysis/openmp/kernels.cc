#include "cfg/analysis/kernels.h"

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/analysis/openmp/parallel_regions.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/body.h"
#include "cfg/ir/body_loader.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"

namespace cfgkit {
namespace {

using Problem = KernelProblem::Kind;

// With debug info, clang moves a kernel's code to a function with this after its name.
constexpr std::string_view kDebugSuffix = "_debug__";

// The variables by which the host knows a kernel.
struct HostVariables {
  GlobalId mode;
  GlobalId environment;
};
using VariablesByKernel = std::map<std::string_view, HostVariables>;

VariablesByKernel FindHostVariables(const Module& module) {
  VariablesByKernel variables;
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (global.kind != GlobalKind::kVariable || global.is_declaration()) continue;
    const auto before = [&](std::string_view suffix) {
      return global.name.substr(0, global.name.size() - suffix.size());
    };
    if (global.name.ends_with(openmp::kModeSuffix)) {
      variables[before(openmp::kModeSuffix)].mode = id;
    } else if (global.name.ends_with(openmp::kEnvironmentSuffix)) {
      variables[before(openmp::kEnvironmentSuffix)].environment = id;
    }
  }
  return variables;
}

// The name under which the host launches the kernel whose code is in this function.
std::string_view LaunchedName(const Global& function) {
  std::string_view name = function.name;
  if (name.ends_with(kDebugSuffix)) name.remove_suffix(kDebugSuffix.size());
  return name;
}

KernelMode ModeOfBits(std::optional<uint64_t> bits) {
  if (!bits) return KernelMode::kUnknown;
  if ((*bits & openmp::kSpmdBit) != 0) return KernelMode::kSpmd;
  return *bits == openmp::kGenericBit ? KernelMode::kGeneric : KernelMode::kUnknown;
}

// None unless `aggregate` is a constant with such a field.
ValueId FieldOf(const IrView& ir, ValueId aggregate, uint32_t field) {
  if (!aggregate.is_constant() || ir.constant(aggregate).kind() != ConstantKind::kAggregate)
    return {};
  const std::span<const ValueId> fields = ir.constant(aggregate).operands();
  return field < fields.size() ? fields[field] : ValueId();
}

// Reads one function.
class KernelReader {
 public:
  KernelReader(const IrView& ir, const VariablesByKernel& variables)
      : ir_(ir), body_(ir.body()), kernel_{body_.function()} {
    const auto found = variables.find(LaunchedName(ir.function()));
    if (found != variables.end()) variables_ = found->second;
  }

  // Nothing unless it has the init call, or the host has variables for it.
  std::optional<Kernel> Read() {
    FindCalls();
    if (!kernel_.init && !variables_.mode && !variables_.environment) return std::nullopt;
    ReadConfiguration();
    SettleMode();
    if (kernel_.init) {
      FindUserCode();
      FindMissedDeinits();
    } else {
      kernel_.header = kEntryBlock;
      kernel_.problems.push_back({Problem::kRuntimeInlined});
    }
    return kernel_;
  }

 private:
  // The two ways out of a branch on the result of the init call.
  struct InitTest {
    EdgeId user;
    EdgeId worker;
  };

  void FindCalls() {
    for (BlockId block : body_.blocks()) {
      for (InstId inst : body_.insts(block)) {
        const Intrinsic id = ir_.IntrinsicOf(inst).id;
        if (id == Intrinsic::kOmpInit && !kernel_.init && IsWholeInitCall(inst)) {
          kernel_.init = inst;
          kernel_.header = block;
          NoteModeArgument(inst);
        } else if (id == Intrinsic::kOmpDeinit) {
          if (kernel_.footers.empty() || kernel_.footers.back() != block)
            kernel_.footers.push_back(block);
          NoteModeArgument(inst);
        } else if (id == Intrinsic::kOmpFetchWork) {
          kernel_.worker_loop = WorkerLoop::kInKernel;
        }
      }
      if (body_.opcode(body_.terminator(block)) == Opcode::kRet) kernel_.exits.push_back(block);
    }
  }

  // LLVM may fold the arguments of a call into a private copy of the runtime, and remove them.
  bool IsWholeInitCall(InstId call) const {
    const ValueId first = ArgumentOf(call, 0);
    if (body_.inst(call).type != kInt32Type || !first || ir_.IsUndefOrPoison(first) ||
        !ir_.types()[ir_.TypeOf(first)].is_pointer()) {
      return false;
    }
    return !ir_.module().global(ir_.CalledFunction(call)).has_local_linkage() ||
           ArgumentOf(call, openmp::kRuntimeLoopArgument) ||
           ir_.ResolveGlobal(first) == variables_.environment;
  }

  // None if there is no such call or argument.
  ValueId ArgumentOf(InstId call, uint32_t position) const {
    if (!call) return {};
    const std::span<const ValueId> arguments = CallView(body_, call).arguments();
    return position < arguments.size() ? arguments[position] : ValueId();
  }

  bool IsClang13Call(InstId call) const {
    const ValueId mode = ArgumentOf(call, openmp::kModeArgument);
    return mode && ir_.TypeOf(mode) == kInt1Type;
  }

  void NoteModeArgument(InstId call) {
    const std::optional<uint64_t> mode = ir_.AsInteger(ArgumentOf(call, openmp::kModeArgument));
    if (!mode) return;
    const KernelMode of_flag = *mode != 0 ? KernelMode::kSpmd : KernelMode::kGeneric;
    modes_.push_back(IsClang13Call(call) ? of_flag : ModeOfBits(mode));
  }

  void ReadConfiguration() {
    ValueId uses_runtime_loop = ArgumentOf(kernel_.init, openmp::kRuntimeLoopArgument);
    if (!kernel_.init) {
      kernel_.environment = variables_.environment;
    } else if (!uses_runtime_loop) {
      kernel_.environment = ir_.ResolveGlobal(ArgumentOf(kernel_.init, 0));
    }
    if (kernel_.environment) {
      const ValueId configuration = FieldOf(
          ir_, ir_.module().global(kernel_.environment).initializer, openmp::kConfigurationField);
      uses_runtime_loop = FieldOf(ir_, configuration, openmp::kRuntimeLoopField);
      modes_.push_back(ModeOfBits(ir_.AsInteger(FieldOf(ir_, configuration, openmp::kModeField))));
    }
    if (ir_.AsInteger(uses_runtime_loop).value_or(0) != 0)
      kernel_.worker_loop = WorkerLoop::kInRuntime;
    ReadModeVariable();
  }

  void ReadModeVariable() {
    if (!variables_.mode) return;
    const std::optional<uint64_t> mode =
        ir_.AsInteger(ir_.module().global(variables_.mode).initializer);
    // Clang 13 has 0 for SPMD, 1 for generic, and 2 for a generic kernel turned into an SPMD one.
    const bool may_be_from_clang13 = !kernel_.init || IsClang13Call(kernel_.init);
    modes_.push_back(may_be_from_clang13 && mode == 0 ? KernelMode::kSpmd : ModeOfBits(mode));
  }

  // The first place that states the mode wins: the init call or its environment, which the runtime
  // on the device goes by, come before the variable, which the host goes by.
  void SettleMode() {
    std::erase(modes_, KernelMode::kUnknown);
    if (modes_.empty()) {
      kernel_.problems.push_back({Problem::kUnknownMode});
      return;
    }
    kernel_.mode = modes_.front();
    if (std::ranges::any_of(modes_, [&](KernelMode mode) { return mode != kernel_.mode; })) {
      kernel_.problems.push_back({Problem::kModeConflict});
    }
    if (kernel_.mode == KernelMode::kSpmd) kernel_.worker_loop = WorkerLoop::kNone;
  }

  std::optional<InitTest> TestAtEndOf(BlockId block) const {
    if (body_.opcode(body_.terminator(block)) != Opcode::kBr) return std::nullopt;
    const BranchView branch(body_, block);
    const InstId compare = branch.is_conditional() ? branch.condition().inst() : InstId();
    if (!compare || body_.opcode(compare) != Opcode::kICmp) return std::nullopt;
    const std::span<const ValueId> sides = body_.operands(compare);
    const bool compares_init =
        (sides[0] == kernel_.init && ir_.AsInteger(sides[1]) == openmp::kRunsUserCode) ||
        (sides[1] == kernel_.init && ir_.AsInteger(sides[0]) == openmp::kRunsUserCode);
    const Predicate predicate = body_.inst(compare).predicate();
    if (!compares_init || (predicate != Predicate::kEq && predicate != Predicate::kNe)) {
      return std::nullopt;
    }
    if (predicate == Predicate::kEq) return InitTest{branch.true_edge(), branch.false_edge()};
    return InitTest{branch.false_edge(), branch.true_edge()};
  }

  // The first test may be a few jumps away, and LLVM's worker loops bring a second one.
  void FindUserCode() {
    BlockId block = kernel_.header;
    for (uint32_t steps = 0; steps < body_.block_count(); ++steps) {
      if (const std::optional<InitTest> test = TestAtEndOf(block)) {
        if (!kernel_.worker_edge) kernel_.worker_edge = test->worker;
        block = kernel_.user_code = body_.edge(test->user).to;
      } else if (!kernel_.user_code && body_.out_edges(block).size() == 1) {
        block = body_.successor(block, 0);
      } else {
        break;
      }
    }
    if (!kernel_.user_code) kernel_.problems.push_back({Problem::kInitNotTested, kernel_.header});
  }

  void FindMissedDeinits() {
    IdMap<BlockId, bool> closed(body_.block_count());
    for (BlockId footer : kernel_.footers) closed[footer] = true;
    std::vector<BlockId> pending = {kernel_.header};
    while (!pending.empty()) {
      const BlockId block = pending.back();
      pending.pop_back();
      if (closed[block]) continue;
      closed[block] = true;
      const Opcode opcode = body_.opcode(body_.terminator(block));
      if (opcode == Opcode::kRet || opcode == Opcode::kResume) {
        kernel_.problems.push_back({Problem::kMissedDeinit, block});
      }
      const std::optional<InitTest> test = TestAtEndOf(block);
      for (EdgeId edge : body_.out_edges(block)) {
        if (!test || edge == test->user) pending.push_back(body_.edge(edge).to);
      }
    }
  }

  const IrView ir_;
  const Body& body_;
  HostVariables variables_;
  Kernel kernel_;
  std::vector<KernelMode> modes_;  // What each place says that states one.
};

// With debug info, the launched function has the variables but only calls the one with the code.
void DropLaunchers(const Module& module, std::vector<Kernel>& kernels) {
  std::set<std::string_view> with_init;
  for (const Kernel& kernel : kernels) {
    if (kernel.init) with_init.insert(LaunchedName(module.global(kernel.function)));
  }
  std::erase_if(kernels, [&](const Kernel& kernel) {
    const Global& function = module.global(kernel.function);
    return !kernel.init &&
           (with_init.contains(function.name) || function.name != LaunchedName(function));
  });
}

}  // namespace

absl::StatusOr<std::vector<Kernel>> FindKernels(const Module& module) {
  std::vector<Kernel> kernels;
  const VariablesByKernel variables = FindHostVariables(module);
  if (variables.empty() && !openmp::FindRuntimeFunction(module, Intrinsic::kOmpInit))
    return kernels;
  openmp::RegionFinder regions(module);
  BodyLoader loader(module);
  for (GlobalId function : module.DefinedFunctions()) {
    CFGKIT_ASSIGN_OR_RETURN(const Body* body, loader.Peek(function));
    const IrView ir(module, *body);
    regions.AddBody(ir);
    if (std::optional<Kernel> kernel = KernelReader(ir, variables).Read()) {
      kernels.push_back(*kernel);
    }
  }
  DropLaunchers(module, kernels);
  const bool has_runtime = openmp::HasRuntimeLinkedIn(module);
  for (Kernel& kernel : kernels) {
    regions.FindRegionsOf(kernel);
    kernel.has_unknown_regions |= has_runtime || !kernel.init;
    if (kernel.init && kernel.mode == KernelMode::kGeneric &&
        kernel.worker_loop == WorkerLoop::kNone && !kernel.regions.empty()) {
      kernel.problems.push_back({Problem::kNoWorkerLoop});
    }
  }
  return kernels;
}

std::string_view Spelling(KernelMode mode) {
  constexpr std::string_view kNames[] = {"unknown", "generic", "spmd"};
  return kNames[static_cast<uint8_t>(mode)];
}

std::string_view Spelling(WorkerLoop loop) {
  constexpr std::string_view kNames[] = {"none", "runtime", "own"};
  return kNames[static_cast<uint8_t>(loop)];
}

std::string_view Describe(KernelProblem::Kind problem) {
  constexpr std::string_view kPhrases[] = {
      "nothing states the mode",
      "the runtime calls and the globals disagree about the mode",
      "no branch tests the result of the init call",
      "a path leaves the user code without the deinit call",
      "it starts parallel regions, but its workers wait in no loop",
      "it has no init call, as when the runtime has been linked in and inlined",
  };
  return kPhrases[static_cast<uint8_t>(problem)];
}

}  // namespace cfgkit
