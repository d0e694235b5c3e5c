#include "cfg/ir/verify/garbage_collection.h"

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "cfg/ir/verify/nodes.h"

namespace cfgkit::verify {
namespace {

constexpr std::string_view kStatepoint = "llvm.experimental.gc.statepoint";
// The arguments of a statepoint. Two counts, which are now zero, follow those that it passes on.
enum StatepointArgument : uint8_t {
  kPatchBytes = 1,
  kTarget,
  kPassedCount,
  kStatepointFlags,
  kFirstPassed
};

// The function type of what a statepoint calls, or null.
const Type* TargetType(const IrView& ir, const CallView& statepoint) {
  if (statepoint.arguments().size() <= kTarget) return nullptr;
  const Attribute* named = ir.module().attributes().Find(
      statepoint.attributes(), ParameterSlot(kTarget), AttributeKind::kElementType);
  const TypeId type = named != nullptr
                          ? named->type
                          : ir.types()[ir.TypeOf(statepoint.arguments()[kTarget])].element;
  return type && ir.types()[type].kind == TypeKind::kFunction ? &ir.types()[type] : nullptr;
}

Fault CheckPassedArguments(const Call& call, const Type& target) {
  const uint64_t count = call.Number(kPassedCount);
  if (target.variadic ? count < target.members.size() : count != target.members.size()) {
    return "it passes the wrong number of arguments to its target";
  }
  if (target.variadic && target.element != kVoidType)
    return "its target has both '...' and a result";
  if (count > call.arguments.size() - kFirstPassed) return kWrongOperandCount;
  for (size_t position = 0; position < target.members.size(); ++position) {
    if (call.ir.TypeOf(call.arguments[kFirstPassed + position]) != target.members[position]) {
      return "an argument does not have the type of its target's parameter";
    }
  }
  const size_t rest = kFirstPassed + count;
  return Require(!call.context.Since(12) || (call.arguments.size() == rest + 2 &&
                                             call.Number(rest) == 0 && call.Number(rest + 1) == 0),
                 "it does not end in two zeros");
}

// The statepoint that unwinds to a landingpad, or the token itself.
ValueId StatepointOf(const Call& relocate) {
  const Body& body = relocate.ir.body();
  const ValueId token = relocate.arguments[0];
  if (!IsResultOf(relocate.ir, token, Opcode::kLandingPad)) return token;
  const std::span<const EdgeId> edges = body.in_edges(relocate.flow.BlockOf(token.inst()));
  return edges.size() == 1 ? ValueId(body.terminator(body.edge(edges[0]).from)) : ValueId();
}

}  // namespace

Fault CheckGcBarrier(const Call& call) {
  return Require(static_cast<bool>(call.ir.function().garbage_collector),
                 "the function names no garbage collector");
}

Fault CheckGcRoot(const Call& call) {
  const IrView& ir = call.ir;
  const ValueId slot = Uncast(ir, call.arguments[0]);
  const ValueId description = call.arguments[1];
  if (!IsResultOf(ir, slot, Opcode::kAlloca)) return "its root is not an alloca";
  if (!description.is_constant() && !description.is_global())
    return "its second argument is not a constant";
  if (!ir.types()[AllocaView(ir.body(), slot.inst()).allocated_type()].is_pointer() &&
      IsZero(ir, description)) {
    return "its root holds no pointer, and has no description";
  }
  return CheckGcBarrier(call);
}

Fault CheckStatepoint(const Call& call) {
  constexpr uint64_t kAllFlags = 3;
  if (const Fault fault = CheckGcBarrier(call)) return fault;
  if (call.Number(kPatchBytes) > INT32_MAX || call.Number(kStatepointFlags) > kAllFlags) {
    return "its number of patchable bytes or its flags are out of range";
  }
  const Type* target = TargetType(call.ir, call.view);
  return target == nullptr ? "its target has no function type as elementtype"
                           : CheckPassedArguments(call, *target);
}

Fault CheckGcResult(const Call& call) {
  const ValueId token = call.arguments[0];
  if (const Fault fault = CheckGcBarrier(call)) return fault;
  if (call.ir.IsUndefOrPoison(token)) return {};
  if (!IsResultOf(call.ir, token, kStatepoint)) return "its token is not a statepoint's";
  const Type* target = TargetType(call.ir, CallView(call.ir.body(), token.inst()));
  return Require(target != nullptr && target->element == call.inst.type,
                 "its type is not the result of its statepoint's target");
}

Fault CheckGcRelocate(const Call& call) {
  const IrView& ir = call.ir;
  const TypeTable& types = ir.types();
  const Type& result = types[types.ScalarOf(call.inst.type)];
  if (!result.is_pointer()) return "it does not yield a pointer";
  const ValueId token = StatepointOf(call);
  if (ir.IsUndefOrPoison(token)) return {};
  if (!IsResultOf(ir, token, kStatepoint)) return "its token is not a statepoint's";
  const CallView statepoint(ir.body(), token.inst());
  const std::span<const ValueId> live =
      Call::FindBundle(ir, statepoint, "gc-live").value_or(statepoint.arguments());
  if (call.Number(1) >= live.size() || call.Number(2) >= live.size()) {
    return "an index names no live value of its statepoint";
  }
  const TypeId derived = ir.TypeOf(live[call.Number(2)]);
  const Type& pointer = types[types.ScalarOf(derived)];
  return Require(types[types.ScalarOf(ir.TypeOf(live[call.Number(1)]))].is_pointer() &&
                     pointer.is_pointer() && pointer.address_space == result.address_space &&
                     types[derived].is_vector() == call.result_type().is_vector(),
                 "what it relocates is not a pointer of its own kind");
}

}  // namespace cfgkit::verify
