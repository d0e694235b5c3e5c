#include "cfg/ir/verify/tail_calls.h"

#include <algorithm>
#include <cstddef>
#include <vector>

#include "cfg/ir/verify/attributes.h"
#include "cfg/ir/verify/calling_conventions.h"

namespace cfgkit::verify {
namespace {

bool AreCongruent(const TypeTable& types, TypeId left, TypeId right) {
  return left == right || (types[left].is_pointer() && types[right].is_pointer() &&
                           types[left].address_space == types[right].address_space);
}

// Whether two parameters are passed in the same way.
bool HaveSameAbi(const Module& module, AttributeSetId left, AttributeSetId right) {
  using enum AttributeKind;
  const auto agree = [&](AttributeKind kind) {
    const Attribute* first = FindIn(module, left, kind);
    const Attribute* second = FindIn(module, right, kind);
    if (first == nullptr || second == nullptr) return first == second;
    return first->integer == second->integer && first->type == second->type;
  };
  for (AttributeKind kind :
       {kStructRet, kByVal, AttributeKind::kInAlloca, kInReg, kAlignStack, kSwiftSelf, kSwiftAsync,
        AttributeKind::kSwiftError, kPreallocated, kByRef}) {
    if (!agree(kind)) return false;
  }
  return (FindIn(module, left, kByVal) == nullptr && FindIn(module, left, kByRef) == nullptr) ||
         agree(kAlign);
}

Fault CheckReturnedValue(const Call& call) {
  const Body& body = call.ir.body();
  ValueId result = call.id;
  for (InstId next : call.followers()) {
    if (call.ir.IsDebug(next) || body.operands(next).empty()) continue;
    const ValueId operand = body.operand(next, 0);
    if (operand != result &&
        !(body.opcode(next) == Opcode::kRet && call.ir.IsUndefOrPoison(operand))) {
      return "the result of a musttail call is not what is returned";
    }
    result = next;
  }
  return {};
}

Fault CheckGuaranteedTailCall(const Call& call) {
  using enum AttributeKind;
  for (AttributeListId list : {call.view.attributes(), call.ir.function().attributes}) {
    if (KindsOnParameters(call.context, list)
            .HasAny({AttributeKind::kInAlloca, kInReg, AttributeKind::kSwiftError, kPreallocated,
                     kByRef})) {
      return "a musttail call of this convention, or its caller, has inalloca, inreg, swifterror, "
             "preallocated or byref";
    }
  }
  return Require(!call.signature.variadic, "a musttail call of this convention has '...'");
}

}  // namespace

[[gnu::noinline]] Fault CheckMustTail(const Call& call) {
  const Module& module = call.ir.module();
  const TypeTable& types = module.types();
  const Type& caller = call.ir.function_type();
  if (call.is_inline_asm()) return "inline assembly cannot be a musttail call";
  if (caller.variadic != call.signature.variadic ||
      !AreCongruent(types, caller.element, call.signature.element)) {
    return "a musttail call and its caller differ in their result or in '...'";
  }
  if (call.inst.calling_convention() != call.ir.function().calling_convention) {
    return "a musttail call and its caller differ in calling convention";
  }
  if (const Fault fault = CheckReturnedValue(call)) return fault;
  if (GuaranteesTailCalls(call.inst.calling_convention()) && call.context.Since(13)) {
    return CheckGuaranteedTailCall(call);
  }
  const auto congruent = [&](TypeId left, TypeId right) {
    return AreCongruent(types, left, right);
  };
  if (!IsIntrinsicName(call.name()) &&
      !std::ranges::equal(caller.members, call.signature.members, congruent)) {
    return "a musttail call and its caller differ in their parameters";
  }
  const size_t count = caller.members.size();
  return Require(std::ranges::equal(SetsOfParameters(module, call.view.attributes(), count),
                                    SetsOfParameters(module, call.ir.function().attributes, count),
                                    [&](AttributeSetId left, AttributeSetId right) {
                                      return HaveSameAbi(module, left, right);
                                    }),
                 "a musttail call and its caller pass a parameter in different ways");
}

}  // namespace cfgkit::verify
