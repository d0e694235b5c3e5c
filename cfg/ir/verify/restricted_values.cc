#include "cfg/ir/verify/restricted_values.h"

#include <cstdint>
#include <span>
#include <string_view>

#include "cfg/ir/verify/attributes.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/instructions.h"
#include "cfg/ir/verify/preallocation.h"

namespace cfgkit::verify {
namespace {

Fault CheckSwiftErrorPassing(const Call& call, uint32_t position) {
  if (position == 0 || position > call.arguments.size()) return {};
  const auto marks = [&](AttributeListId list) {
    return KindsAt(call.context, list, ParameterSlot(position - 1)).Has(AttributeKind::kSwiftError);
  };
  return Require(
      marks(call.view.attributes()) || (call.is_direct() && marks(call.callee->attributes)),
      "it passes a swifterror slot without that attribute");
}

Fault CheckStatepointUse(const IrView& ir, InstId user, uint32_t position) {
  return Require(position == 1 && (IsResultOf(ir, user, "llvm.experimental.gc.result") ||
                                   IsResultOf(ir, user, "llvm.experimental.gc.relocate")),
                 "it uses a statepoint's token, but is neither gc.result nor gc.relocate");
}

bool IsNaked(Context& context, const Global& function) {
  return context.Since(20) && FactsOfList(context, function.attributes).is_naked;
}

}  // namespace

bool HasRestrictedParameters(Context& context, const Global& function) {
  return IsNaked(context, function) ||
         KindsOnParameters(context, function.attributes).Has(AttributeKind::kSwiftError);
}

RestrictedUses::RestrictedUses(Context& context, const IrView& ir, const ControlFlowChecker& flow)
    : context_(context),
      ir_(ir),
      flow_(flow),
      is_naked_(IsNaked(context, ir.function())),
      is_consumed_(ir.body().inst_count()) {
  for (const auto& [slot, set] : ir.module().attributes().list(ir.function().attributes)) {
    if (FindIn(ir.module(), set, AttributeKind::kSwiftError) != nullptr) {
      swift_error_parameter_ = ValueId::Argument(ParameterOf(slot));
    }
  }
}

Fault RestrictedUses::CheckUser(InstId user) {
  const std::span<const ValueId> operands = ir_.body().operands(user);
  for (uint32_t position = 0; position < operands.size(); ++position) {
    const ValueId value = operands[position];
    if (is_naked_ && value.is_argument() && !IsWrappedOperand(ir_, user, position))
      return "it uses a parameter of a naked function";
    const bool is_token = value.is_inst() && ir_.TypeOf(value) == kTokenType;
    if ((!is_token && !IsSwiftErrorSlot(value)) || IsWrappedOperand(ir_, user, position)) continue;
    Fault fault;
    if (!is_token) {
      fault = CheckSwiftErrorUse(user, position);
    } else if (IsResultOf(ir_, value, "llvm.experimental.gc.statepoint")) {
      fault = CheckStatepointUse(ir_, user, position);
    } else if (IsResultOf(ir_, value, "llvm.call.preallocated.setup")) {
      fault = CheckSetupUse(user, position, value.inst());
    }
    if (fault) return fault;
  }
  return {};
}

bool RestrictedUses::IsSwiftErrorSlot(ValueId value) const {
  return value == swift_error_parameter_ || (IsResultOf(ir_, value, Opcode::kAlloca) &&
                                             ir_.body().inst(value.inst()).has_flag(kSwiftError));
}

Fault RestrictedUses::CheckSwiftErrorUse(InstId user, uint32_t position) const {
  const Opcode opcode = ir_.body().opcode(user);
  if (IsCall(opcode)) return CheckSwiftErrorPassing(Call(context_, ir_, flow_, user), position);
  return Require((opcode == Opcode::kLoad || opcode == Opcode::kStore) && position == 0,
                 "it uses a swifterror slot other than to load, store or pass it");
}

Fault RestrictedUses::CheckSetupUse(InstId user, uint32_t position, InstId setup) {
  constexpr const char* kMisused =
      "it uses the token of llvm.call.preallocated.setup outside a \"preallocated\" bundle";
  if (!IsCall(ir_.body().opcode(user))) return kMisused;
  const Call call(context_, ir_, flow_, user);
  if (call.name().starts_with("llvm.call.preallocated.")) return {};
  const auto bundle = call.Bundle("preallocated");
  if (!bundle || bundle->data() != &ir_.body().operands(user)[position]) return kMisused;
  if (is_consumed_[setup]) return "another call has the same preallocated arguments";
  is_consumed_[setup] = true;
  return CheckPreallocatedCall(call, setup);
}

}  // namespace cfgkit::verify
