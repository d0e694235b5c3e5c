#include "passes/convert/nvvm/atomics.h"

#include <algorithm>
#include <array>
#include <string>

#include "passes/convert/emitter.h"
#include "passes/convert/mangling.h"

namespace cfgkit::convert {
namespace {

// Later releases upgrade each of these to just this atomicrmw. Empty if it has none.
std::string_view NvvmIntrinsicFor(const Conversion& conversion, const Inst& inst) {
  const RmwOperation operation = inst.rmw_operation();
  if (!conversion.Lacks(FindInfo(operation)->needs) || inst.has_flag(kVolatile)) return {};
  if (operation == RmwOperation::kFAdd) {
    if (inst.type == PrimitiveType(TypeKind::kFloat)) return "llvm.nvvm.atomic.load.add.f32";
    if (inst.type == PrimitiveType(TypeKind::kDouble)) return "llvm.nvvm.atomic.load.add.f64";
  }
  if (inst.type != kInt32Type) return {};
  if (operation == RmwOperation::kUIncWrap) return "llvm.nvvm.atomic.load.inc.32";
  return operation == RmwOperation::kUDecWrap ? "llvm.nvvm.atomic.load.dec.32" : "";
}

bool NeedsNvvmLowering(const Conversion& conversion, const Inst& inst) {
  if (inst.opcode == Opcode::kAtomicRmw) return !NvvmIntrinsicFor(conversion, inst).empty();
  const bool is_ordered = inst.opcode == Opcode::kFence || inst.opcode == Opcode::kLoad ||
                          inst.opcode == Opcode::kStore;
  return is_ordered && inst.ordering() != Ordering::kNotAtomic && conversion.is_for_libnvvm();
}

void EmitMemoryBarrier(Emitter& out, uint8_t scope) {
  const std::string_view name = out.module().sync_scopes()[scope];
  const bool is_local = name == "block" || scope == kSingleThreadScope;
  out.CallNamed(is_local           ? "llvm.nvvm.membar.cta"
                : name == "device" ? "llvm.nvvm.membar.gl"
                                   : "llvm.nvvm.membar.sys",
                kVoidType, {});
}

// In PTX, a volatile access is a relaxed one of the whole system.
void LowerForNvvm(Emitter& out, InstId id) {
  const Inst inst = out.body().inst(id);
  if (inst.opcode == Opcode::kAtomicRmw) {
    const std::array operands = {out.body().operand(id, 0), out.body().operand(id, 1)};
    const std::string name = OverloadName(out.types(), NvvmIntrinsicFor(out.conversion(), inst),
                                          std::array{out.TypeOf(operands[0])});
    const ValueId old = out.CallNamed(name, inst.type, operands);
    return old ? out.Replace(id, old) : static_cast<void>(out.Insert(id));
  }
  const Ordering ordering = inst.ordering();
  if (ordering >= Ordering::kRelease || inst.opcode == Opcode::kFence)
    EmitMemoryBarrier(out, inst.sync_scope());
  if (inst.opcode == Opcode::kFence) return out.Replace(id, {});
  Inst& access = out.body().mutable_inst(out.Insert(id));
  access.set_access(inst.alignment());
  access.flags |= kVolatile;
  if (inst.opcode == Opcode::kLoad && ordering >= Ordering::kAcquire)
    EmitMemoryBarrier(out, inst.sync_scope());
}

}  // namespace

void LowerNvvmAtomics(Conversion& conversion) {
  if (!conversion.is_for_nvptx()) return;
  for (const GlobalId function : conversion.functions()) {
    Body& body = *conversion.module().body(function);
    const auto needs_lowering = [&](InstId inst) {
      return NeedsNvvmLowering(conversion, body.inst(inst));
    };
    Emitter out(conversion, body);
    for (const BlockId block : body.blocks()) {
      if (std::none_of(body.insts(block).begin(), body.insts(block).end(), needs_lowering))
        continue;
      out.Rewrite(block, [&](InstId inst) {
        if (!needs_lowering(inst)) return false;
        LowerForNvvm(out, inst);
        conversion.report().CountExpansions();
        return true;
      });
    }
    out.Close();
  }
}

}  // namespace cfgkit::convert
