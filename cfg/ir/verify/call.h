// A call, invoke or callbr whose operands have the right types, as its further rules see it.

#ifndef CFG_IR_VERIFY_CALL_H_
#define CFG_IR_VERIFY_CALL_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"

namespace cfgkit::verify {

struct Call {
  Call(Context& context, const IrView& ir, const ControlFlowChecker& flow, InstId id)
      : context(context),
        ir(ir),
        flow(flow),
        id(id),
        inst(ir.body().inst(id)),
        view(ir.body(), id),
        arguments(view.arguments()),
        signature(ir.types()[view.function_type()]),
        callee(FunctionIn(ir, view.callee())) {}

  // Null unless the value is a function.
  static const Global* FunctionIn(const IrView& ir, ValueId value) {
    const Global* global = value.is_global() ? &ir.module().global(value.global()) : nullptr;
    return global != nullptr && global->is_function() ? global : nullptr;
  }

  BlockId block() const { return flow.BlockOf(id); }
  // The rest of its block.
  std::span<const InstId> followers() const {
    return ir.body().insts(block()).subspan(flow.PositionOf(id) + 1);
  }
  std::string_view name() const { return callee == nullptr ? "" : callee->name; }
  // A call with another type than its callee's is as good as indirect.
  bool is_direct() const { return callee != nullptr && callee->value_type == view.function_type(); }
  bool is_inline_asm() const {
    return view.callee().is_constant() &&
           ir.constant(view.callee()).kind() == ConstantKind::kInlineAsm;
  }

  const Type& result_type() const { return ir.types()[inst.type]; }
  const Type& TypeOf(size_t position) const { return ir.types()[ir.TypeOf(arguments[position])]; }
  // The value of a constant argument; for any other, the largest number.
  uint64_t Number(size_t position) const {
    return ir.AsInteger(arguments[position]).value_or(UINT64_MAX);
  }
  // On the call itself, not its callee.
  const Attribute* OwnAttribute(AttributeSlot slot, AttributeKind kind) const {
    return ir.module().attributes().Find(view.attributes(), slot, kind);
  }

  // The operands of the first bundle with this tag.
  std::optional<std::span<const ValueId>> Bundle(std::string_view tag) const {
    return FindBundle(ir, view, tag);
  }
  static std::optional<std::span<const ValueId>> FindBundle(const IrView& ir, const CallView& view,
                                                            std::string_view tag) {
    for (uint32_t index = 0; index < view.bundle_count(); ++index) {
      const OperandBundle bundle = view.bundle(index);
      if (ir.module().bundle_tags()[bundle.tag] == tag) return bundle.operands;
    }
    return std::nullopt;
  }

  Context& context;
  const IrView& ir;
  const ControlFlowChecker& flow;
  InstId id;
  const Inst& inst;
  CallView view;
  std::span<const ValueId> arguments;
  const Type& signature;
  const Global* callee;  // Null unless it names a function, with no cast or alias.
};

// Whether the instruction that yields `value` has this opcode.
inline bool IsResultOf(const IrView& ir, ValueId value, Opcode opcode) {
  return value.is_inst() && ir.body().opcode(value.inst()) == opcode;
}
// Whether `value` is the result of a call to the intrinsic whose row has this name.
inline bool IsResultOf(const IrView& ir, ValueId value, std::string_view intrinsic) {
  return value.is_inst() && ir.IntrinsicOf(value.inst()).name == intrinsic;
}

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CALL_H_
