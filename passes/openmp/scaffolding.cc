#include "passes/openmp/scaffolding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/edit/artificial_location.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
#include "passes/openmp/argument_slots.h"
#include "passes/openmp/emit.h"
#include "passes/openmp/environment.h"
#include "passes/utils/declare.h"
#include "passes/utils/merge_exits.h"

namespace cfgkit::openmp {
namespace {

// What the body may have promised, but a function that calls the runtime cannot.
constexpr AttributeKind kBrokenPromises[] = {
    AttributeKind::kArgMemOnly,
    AttributeKind::kInaccessibleMemOnly,
    AttributeKind::kInaccessibleMemOrArgMemOnly,
    AttributeKind::kMemory,
    AttributeKind::kNoFree,
    AttributeKind::kNoReturn,
    AttributeKind::kNoSync,
    AttributeKind::kReadNone,
    AttributeKind::kReadOnly,
    AttributeKind::kSpeculatable,
    AttributeKind::kWillReturn,
    AttributeKind::kWriteOnly,
};

// LLVM's AMDGPU back end notes with these which of the hardware's inputs a function does not read.
constexpr std::string_view kUnusedInputPrefix = "amdgpu-no-";

AttributeSetId KernelAttributes(AttributeTable& table, AttributeSetId plain) {
  std::vector<Attribute> attributes = {{AttributeKind::kConvergent}};
  for (const Attribute& attribute : table.set(plain)) {
    if (std::ranges::count(kBrokenPromises, attribute.kind) == 0 &&
        attribute.kind != AttributeKind::kConvergent && attribute.key != kKernelAttribute &&
        !attribute.key.starts_with(kUnusedInputPrefix)) {
      attributes.push_back(attribute);
    }
  }
  attributes.push_back({.form = AttributeForm::kString, .key = kKernelAttribute});
  return table.AddSet(attributes);
}

// Nothing in a module refers to a kernel, so its linkage must keep it, and show it to the host.
Linkage KernelLinkage(const Global& function) {
  if (function.has_local_linkage()) return Linkage::kExternal;
  if (function.linkage == Linkage::kLinkOnce) return Linkage::kWeak;
  const bool may_be_dropped = function.linkage == Linkage::kLinkOnceOdr ||
                              function.linkage == Linkage::kAvailableExternally;
  return may_be_dropped ? Linkage::kWeakOdr : function.linkage;
}

void MakeLaunchable(Module& module, Global& function) {
  AttributeTable& table = module.attributes();
  std::vector<SlotAttributes> slots = {
      {AttributeSlot::kFunction,
       KernelAttributes(table, table.SetOf(function.attributes, AttributeSlot::kFunction))}};
  for (const SlotAttributes& slot : table.list(function.attributes)) {
    if (slot.slot != AttributeSlot::kFunction) slots.push_back(slot);
  }
  function.attributes = table.AddList(slots);
  function.calling_convention =
      GpuTargetOf(module) == GpuTarget::kAmdgcn ? kAmdgpuKernelConvention : kPtxKernelConvention;
  function.linkage = KernelLinkage(function);
  function.comdat = {};
  function.unnamed_addr = UnnamedAddr::kNone;
  function.visibility = Visibility::kProtected;
  function.dso_local = true;
}

// The footer will follow each of them.
void DemoteMustTailCalls(const Module& module, Body& body) {
  for (BlockId block : body.blocks()) {
    if (const InstId call = IrView(module, body).MustTailCall(block)) {
      body.mutable_inst(call).set_call(body.inst(call).calling_convention());
    }
  }
}

bool MustStayInEntry(const IrView& ir, InstId inst) {
  if (ir.body().opcode(inst) == Opcode::kAlloca) {
    return AllocaView(ir.body(), inst).count().is_constant();
  }
  return ir.IntrinsicOf(inst).Has(CallTrait::kEntryOnly);
}

// Moves what must stay in the entry block to its start, and returns how many instructions that is.
uint32_t GatherPrologue(const Module& module, Body& body) {
  std::vector<InstId> insts(body.insts(kEntryBlock).begin(), body.insts(kEntryBlock).end());
  const auto others = std::ranges::stable_partition(
      insts, [&](InstId inst) { return MustStayInEntry(IrView(module, body), inst); });
  body.SetInsts(kEntryBlock, insts);
  return static_cast<uint32_t>(insts.size() - others.size());
}

// Returns the exit block.
BlockId AddFooter(Editor& editor, GlobalId deinit, LocationId location) {
  const Body& body = editor.body();
  editor.SetLocation(location);
  for (BlockId block : body.blocks()) {
    if (body.opcode(body.terminator(block)) != Opcode::kResume) continue;
    editor.InsertBeforeTerminator(block);
    editor.Call(deinit);
  }
  const std::vector<BlockId> returns = exits::FindExits(editor.ir()).returns;
  const BlockId footer =
      returns.empty() ? BlockId() : exits::JumpToNewBlock(editor, returns, "kernel.footer");
  const BlockId exit = editor.AddBlock("kernel.exit");
  editor.SetLocation(location);
  if (footer) {
    editor.Call(deinit);
    editor.Jump(exit);
  }
  editor.InsertAtEnd(exit);
  editor.Return();
  return exit;
}

struct Runtime {
  GlobalId init;
  GlobalId deinit;
  LaunchAbi abi;
};

void AddScaffoldingTo(Module& module, const KernelPlan& plan, KernelMode mode,
                      const Runtime& runtime) {
  const GlobalId function = plan.function;
  const ValueId environment =
      AddKernelEnvironment(module, module.global(function).name, mode, plan.bounds, runtime.abi);

  Body& body = *module.body(function);
  DemoteMustTailCalls(module, body);
  const ValueId launch_environment =
      TakeArgumentsFromSlots(module, function, plan.slots, runtime.abi);
  MakeLaunchable(module, module.global(function));
  const uint32_t prologue_size = GatherPrologue(module, body);
  const LocationId location = internal::ArtificialLocation(body);

  Editor editor(module, body);
  const BlockId exit = AddFooter(editor, runtime.deinit, location);
  body.SetName(editor.SplitBlock(kEntryBlock, prologue_size), "user_code.entry");
  const EdgeId to_user_code = editor.ReleaseTerminator(kEntryBlock)[0];
  editor.SetLocation(location);
  const InstId thread =
      Named(body, "thread", editor.Call(runtime.init, std::array{environment, launch_environment}));
  const InstId runs_user_code = Named(
      body, "exec_user_code", editor.Compare(Predicate::kEq, thread, editor.Int32(kRunsUserCode)));
  editor.Branch(runs_user_code, to_user_code, exit);
  editor.Finish();
}

}  // namespace

absl::Status AddScaffolding(Module& module, std::span<const KernelPlan> plans, KernelMode mode) {
  if (plans.empty()) return absl::OkStatus();
  const TypeTable& types = module.types();
  const TypeId pointer = module.PointerTo(kInt8Type);
  CFGKIT_ASSIGN_OR_RETURN(
      const GlobalId init,
      internal::FindOrDeclare(module, InfoOf(Intrinsic::kOmpInit).name,
                              types.Function(kInt32Type, std::array{pointer, pointer})));
  CFGKIT_ASSIGN_OR_RETURN(const GlobalId deinit,
                          internal::FindOrDeclare(module, InfoOf(Intrinsic::kOmpDeinit).name,
                                                  types.Function(kVoidType, {})));
  const Runtime runtime = {init, deinit, LaunchAbiOf(module)};
  for (const KernelPlan& plan : plans) AddScaffoldingTo(module, plan, mode, runtime);
  return absl::OkStatus();
}

}  // namespace cfgkit::openmp
