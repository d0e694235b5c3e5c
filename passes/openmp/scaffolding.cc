#include "passes/openmp/scaffolding.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/kernels.h"
#include "cfg/analysis/openmp/abi.h"
#include "cfg/ir/attributes.h"
#include "cfg/ir/body.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/types.h"
#include "cfg/support/status_macros.h"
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

void MakeLaunchable(Module& module, Global& function) {
  AttributeTable& table = module.attributes();
  std::vector<SlotAttributes> slots = {
      {AttributeSlot::kFunction,
       KernelAttributes(table, table.SetOf(function.attributes, AttributeSlot::kFunction))}};
  const Type& plain_type = module.types()[function.value_type];
  std::vector<TypeId> parameters = {module.PointerTo(kInt8Type)};
  for (uint32_t position = 0; position < plain_type.members.size(); ++position) {
    parameters.push_back(plain_type.members[position]);
    if (const AttributeSetId set = table.SetOf(function.attributes, ParameterSlot(position))) {
      slots.push_back({ParameterSlot(position + 1), set});
    }
  }
  function.attributes = table.AddList(slots);
  function.value_type = module.types().Function(kVoidType, parameters);

  const GpuTarget target = GpuTargetOf(module);
  if (target == GpuTarget::kAmdgcn) function.calling_convention = kAmdgpuKernelConvention;
  if (target == GpuTarget::kNvptx) function.calling_convention = kPtxKernelConvention;
  if (function.has_local_linkage()) function.linkage = Linkage::kExternal;
  function.visibility = Visibility::kProtected;
  function.dso_local = true;
}

// Makes room for a new first argument. No `musttail` call stays one, since the footer follows it.
void AdaptInstructions(Body& body, uint32_t plain_argument_count) {
  for (BlockId block : body.blocks()) {
    for (InstId id : body.insts(block)) {
      for (ValueId& operand : body.mutable_operands(id)) {
        if (operand.is_argument()) operand = ValueId::Argument(operand.index() + 1);
      }
      Inst& inst = body.mutable_inst(id);
      if (inst.opcode == Opcode::kCall && inst.tail_kind() == TailKind::kMustTail) {
        inst.set_call(inst.calling_convention());
      }
    }
  }
  for (uint32_t position = plain_argument_count; position > 0; --position) {
    body.SetArgumentName(position, std::string(body.argument_name(position - 1)));
  }
  body.SetArgumentName(0, "dyn_ptr");
}

bool MustStayInEntry(const IrView& ir, InstId inst) {
  if (ir.body().opcode(inst) == Opcode::kAlloca) {
    return AllocaView(ir.body(), inst).count().is_constant();
  }
  const std::string_view callee = ir.CalleeName(inst);
  return callee == "llvm.experimental.convergence.entry" || callee == "llvm.localescape";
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

}  // namespace

absl::Status AddScaffolding(Module& module, GlobalId function, KernelMode mode) {
  const TypeTable& types = module.types();
  const TypeId pointer = module.PointerTo(kInt8Type);
  CFGKIT_ASSIGN_OR_RETURN(
      const GlobalId init,
      internal::FindOrDeclare(module, kInit,
                              types.Function(kInt32Type, std::array{pointer, pointer})));
  CFGKIT_ASSIGN_OR_RETURN(const GlobalId deinit,
                          internal::FindOrDeclare(module, kDeinit, types.Function(kVoidType, {})));
  const ValueId environment = AddKernelEnvironment(module, module.global(function).name, mode);

  Body& body = *module.body(function);
  AdaptInstructions(body,
                    static_cast<uint32_t>(IrView(module, body).function_type().members.size()));
  MakeLaunchable(module, module.global(function));
  const uint32_t prologue_size = GatherPrologue(module, body);
  const LocationId location = ArtificialLocation(body);

  Editor editor(module, body);
  const BlockId exit = AddFooter(editor, deinit, location);
  body.SetName(editor.SplitBlock(kEntryBlock, prologue_size), "user_code.entry");
  const EdgeId to_user_code = editor.ReleaseTerminator(kEntryBlock)[0];
  editor.SetLocation(location);
  const InstId thread =
      Named(body, "thread", editor.Call(init, std::array{environment, ValueId::Argument(0)}));
  const InstId runs_user_code = Named(
      body, "exec_user_code", editor.Compare(Predicate::kEq, thread, editor.Int32(kRunsUserCode)));
  editor.Branch(runs_user_code, to_user_code, exit);
  editor.Finish();
  return absl::OkStatus();
}

}  // namespace cfgkit::openmp
