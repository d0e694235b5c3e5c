#include "cfg/analysis/convergence.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "cfg/analysis/gpu/call_surveyor.h"
#include "cfg/analysis/gpu/dxil_call.h"
#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/values/addresses.h"
#include "cfg/ir/constants.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "cfg/ir/opcodes.h"
#include "cfg/ir/phi_rules.h"
#include "cfg/ir/schema/attributes.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"

namespace cfgkit {
namespace {

// From this release on, clang marks each function of a GPU language that it cannot see into.
constexpr LlvmVersion kFirstToMarkConvergent = Llvm(6);

// Either rules out working with other lanes, unless `convergent` stands beside it.
bool AttributesVouch(const IrView& ir, InstId call) {
  return ir.FindCallAttribute(call, AttributeKind::kNoSync) != nullptr ||
         ir.FindCallAttribute(call, AttributeKind::kSpeculatable) != nullptr;
}

// Whether the declaration would say `convergent` if the function were. Front ends declare their
// platform's functions by other means, and on the other targets there is little else to declare.
bool WouldBeMarked(const Module& module, GpuTarget target, const Global& function) {
  return (target == GpuTarget::kAmdgcn || target == GpuTarget::kR600 ||
          target == GpuTarget::kNvptx) &&
         module.dialect().version >= kFirstToMarkConvergent && !function.name.starts_with('_') &&
         !IsIntrinsicName(function.name);
}

// Whether a row that presumes convergence applies. Without a triple, the name tells the target.
bool MayBeForGpu(const Module& module) {
  const std::string_view triple = module.header().triple;
  return triple.empty() || GpuTargetOfTriple(triple) != GpuTarget::kNone;
}

bool IsUnknownCalleeConvergent(const IrView& ir, InstId call) {
  const std::optional<InlineAsm> assembly =
      internal::AsInlineAsm(ir, CallView(ir.body(), call).callee());
  const GpuTarget target =
      assembly ? GpuTargetOf(ir.module()) : GpuTargetOfTriple(ir.module().header().triple);
  return target != GpuTarget::kNone &&
         ((assembly && (assembly->flags & InlineAsm::kSideEffect) != 0) ||
          !AttributesVouch(ir, call));
}

}  // namespace

std::optional<bool> internal::IsConvergentInItself(const IrView& ir, InstId inst) {
  if (ir.FindCallAttribute(inst, AttributeKind::kConvergent) != nullptr) return true;
  const GlobalId callee = ir.CalledFunction(inst);
  if (!callee) return IsUnknownCalleeConvergent(ir, inst);
  const Global& function = ir.module().global(callee);
  const IntrinsicInfo& row = *function.intrinsic;
  if (row.id == Intrinsic::kDxilOperation) return internal::DxilOperationOf(ir, inst).convergent;
  if (row.convergence == Convergence::kConvergent) return true;
  const GpuTarget target = GpuTargetOfTriple(ir.module().header().triple);
  if (function.has_body && function.is_replaceable() && target != GpuTarget::kNone) return true;
  if (function.has_body) return std::nullopt;
  if (row.convergence == Convergence::kIndependent) return false;
  if (row.convergence == Convergence::kPresumed) {
    return MayBeForGpu(ir.module()) && !AttributesVouch(ir, inst);
  }
  // Of the intrinsics that every target has, only those whose rows say so are convergent.
  const bool is_intrinsic = IsIntrinsicName(function.name);
  if (target == GpuTarget::kNone || (is_intrinsic && &row != &kUnknownCallee)) return false;
  if (target == GpuTarget::kDxil && !is_intrinsic) return true;
  return !WouldBeMarked(ir.module(), target, function) && !AttributesVouch(ir, inst);
}

bool IsConvergent(const IrView& ir, InstId inst) {
  if (!IsCall(ir.body().opcode(inst))) return false;
  if (const std::optional<bool> known = internal::IsConvergentInItself(ir, inst)) return *known;
  const std::optional<bool> found =
      ir.module().global(ir.CalledFunction(inst)).makes_convergent_call;
  return found ? *found : GpuTargetOfTriple(ir.module().header().triple) != GpuTarget::kNone;
}

bool MayHaveConvergentCalls(const Module& module) {
  if (GpuTargetOf(module) != GpuTarget::kNone) return true;
  for (AttributeSetId id : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(id)) {
      if (attribute.kind == AttributeKind::kConvergent) return true;
    }
  }
  for (GlobalId id : module.globals()) {
    if (!module.global(id).is_function()) continue;
    const IntrinsicInfo& row = *module.global(id).intrinsic;
    if (row.convergence == Convergence::kConvergent || row.id == Intrinsic::kDxilOperation ||
        (row.convergence == Convergence::kPresumed && MayBeForGpu(module))) {
      return true;
    }
  }
  return false;
}

bool MayClone(const IrView& ir, InstId inst) {
  const Opcode opcode = ir.body().opcode(inst);
  const auto is_token = [&](ValueId value) {
    return value.is_inst() && ir.TypeOf(value) == kTokenType;
  };
  if (opcode == Opcode::kAlloca || opcode == Opcode::kCallBr ||
      PhiRules(ir.module()).Of(ir.body().inst(inst).type) != PhiFitness::kPlain ||
      std::ranges::any_of(ir.body().operands(inst), is_token)) {
    return false;
  }
  if (!IsCall(opcode)) return true;
  return !ir.IntrinsicOf(inst).Has(CallTrait::kNoClone | CallTrait::kEntryOnly) &&
         ir.FindCallAttribute(inst, AttributeKind::kNoDuplicate) == nullptr &&
         !IsConvergent(ir, inst);
}

bool HasConvergentCall(const IrView& ir, BlockId block) {
  return std::ranges::any_of(ir.body().insts(block),
                             [&](InstId inst) { return IsConvergent(ir, inst); });
}

bool MayClone(const IrView& ir, BlockId block) {
  return std::ranges::all_of(ir.body().insts(block),
                             [&](InstId inst) { return MayClone(ir, inst); });
}

}  // namespace cfgkit
