#include "cfg/ir/verify/calls.h"

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/verify/attributes.h"
#include "cfg/ir/verify/bundles.h"
#include "cfg/ir/verify/calling_conventions.h"
#include "cfg/ir/verify/inline_asm.h"
#include "cfg/ir/verify/intrinsic_calls.h"
#include "cfg/ir/verify/nodes.h"
#include "cfg/ir/verify/signatures.h"
#include "cfg/ir/verify/tail_calls.h"

namespace cfgkit::verify {
namespace {

bool MayTakeTile(std::string_view intrinsic) {
  return intrinsic.starts_with("llvm.x86.t") || intrinsic.starts_with("llvm.x86.cast.");
}

[[gnu::noinline]] const IntrinsicFacts& LearnIntrinsic(Context& context, GlobalId id) {
  const Module& module = context.module();
  const Global& function = module.global(id);
  IntrinsicFacts& facts = context.intrinsics()[id];
  std::vector<ArgumentRule>& rules = context.argument_rules();
  facts.first_argument_rule = rules.size();
  const std::string_view signature = SignatureOf(function);
  const std::optional<int> form =
      MatchSignature(module, signature, module.types()[function.value_type], rules);
  facts.has_signature = !signature.empty();
  facts.has_wrong_type = facts.has_signature && !form;
  facts.argument_rule_count = rules.size() - facts.first_argument_rule;
  facts.may_take_tile = MayTakeTile(function.name);
  if (form == 0) facts.rule = FindIntrinsicRule(function.intrinsic->name);
  // LLVM gives an intrinsic that it knows the attributes that it should have.
  facts.is_unusual =
      facts.has_wrong_type || facts.argument_rule_count != 0 || facts.rule != nullptr ||
      function.intrinsic->Has(CallTrait::kConvergenceControl) || MayBecomeRealCall(function.name) ||
      facts.may_take_tile ||
      (!facts.has_signature && FactsOfList(context, function.attributes).marks_arguments);
  return facts;
}

const IntrinsicFacts& FactsOfIntrinsic(Context& context, GlobalId id) {
  const auto found = context.intrinsics().find(id);
  return found == context.intrinsics().end() ? LearnIntrinsic(context, id) : found->second;
}

bool IsIntrinsic(const Global& global) {
  return global.is_function() && IsIntrinsicName(global.name);
}

// Whether the set is sound on an argument of any type, if it is on one.
bool FitsAnyType(const Context& context, AttributeSetId set) {
  if (context.is_bitcode())
    return FindIn(context.module(), set, AttributeKind::kReturned) == nullptr;
  const std::span<const Attribute> attributes = context.module().attributes().set(set);
  return attributes.size() == 1 && attributes[0].kind == AttributeKind::kNoUndef;
}

bool IsIntrinsicCall(const Call& call) { return IsIntrinsicName(call.name()); }

[[gnu::noinline]] Fault CheckUnusualSignature(const Call& call) {
  const TypeTable& types = call.ir.types();
  for (TypeId parameter : call.signature.members) {
    if (parameter == kMetadataType || (call.context.TraitsOf(parameter).is_token_like &&
                                       (parameter == kTokenType || call.context.Since(22)))) {
      return "it passes metadata or a token to what is no intrinsic";
    }
    if (IsOverAligned(types, parameter)) return "an argument needs too large an alignment";
  }
  if (IsOverAligned(types, call.inst.type)) return "its result needs too large an alignment";
  return Require(call.is_direct() ||
                     (call.inst.type != kTokenType && call.result_type().kind != TypeKind::kX86Amx),
                 "an indirect call yields a token or x86_amx");
}

[[gnu::noinline]] Fault CheckWholeCallAttributes(const Call& call) {
  using enum AttributeKind;
  const AttributeMask kinds =
      KindsAt(call.context, call.view.attributes(), AttributeSlot::kFunction);
  if (kinds.Has(kJumpTable)) return "the attribute jumptable cannot be on a call";
  if (kinds.Has(kDenormalFpEnv)) return "the attribute denormal_fpenv cannot be on a call";
  if (kinds.Has(kPreallocated) && call.name() != "llvm.call.preallocated.arg") {
    return "the attribute preallocated is on a call of another function than "
           "llvm.call.preallocated.arg";
  }
  if (!kinds.Has(kSpeculatable) || IsIntrinsicCall(call)) return {};
  const Global* callee = Call::FunctionIn(call.ir, Uncast(call.ir, call.view.callee()));
  return Require(
      callee != nullptr &&
          KindsAt(call.context, callee->attributes, AttributeSlot::kFunction).Has(kSpeculatable),
      "the attribute speculatable is on the call, but not on its callee");
}

Fault CheckSwiftErrorArgument(const Call& call, ValueId argument) {
  const IrView& ir = call.ir;
  const ValueId slot = Uncast(ir, argument, /*through_offsets=*/true);
  const bool is_slot =
      IsResultOf(ir, slot, Opcode::kAlloca)
          ? ir.body().inst(slot.inst()).has_flag(kSwiftError)
          : argument.is_argument() &&
                KindsAt(call.context, ir.function().attributes, ParameterSlot(argument.index()))
                    .Has(AttributeKind::kSwiftError);
  return Require(is_slot, "a swifterror argument is no swifterror alloca or parameter");
}

Fault CheckImmediate(const Call& call, ValueId argument, const Attribute* range) {
  const Fault fault = CheckArgument(call.ir, {}, argument);
  if (fault || range == nullptr || range->bounds.size() != 2) return fault;
  const auto from_lower = [&](uint64_t number) {
    return Truncate(number - range->bounds[0], range->integer);
  };
  return Require(from_lower(call.ir.constant(argument).word(0)) < from_lower(range->bounds[1]),
                 "an immediate argument is out of range");
}

// `own` is the call's set for the argument, and `declared` the callee's.
Fault CheckMarkedArgument(const Call& call, ValueId argument, AttributeSetId own,
                          AttributeSetId declared) {
  using enum AttributeKind;
  const Module& module = call.ir.module();
  const auto find = [&](AttributeKind kind) {
    const Attribute* attribute = FindIn(module, own, kind);
    return attribute != nullptr ? attribute : FindIn(module, declared, kind);
  };
  if (find(kElementType) != nullptr && !IsIntrinsicCall(call) && !call.is_inline_asm()) {
    return "the attribute elementtype is only for intrinsics and inline assembly";
  }
  if (find(kImmArg) != nullptr) {
    if (!IsIntrinsicCall(call)) return "the attribute immarg is only for intrinsics";
    if (const Fault fault = CheckImmediate(call, argument, find(kRange))) return fault;
  }
  if (find(kPreallocated) != nullptr &&
      call.Bundle("preallocated").has_value() == (call.inst.tail_kind() == TailKind::kMustTail)) {
    return "a preallocated argument needs either a preallocated bundle or musttail";
  }
  if (find(kInAlloca) != nullptr) {
    const ValueId slot = Uncast(call.ir, argument, /*through_offsets=*/true);
    if (IsResultOf(call.ir, slot, Opcode::kAlloca) &&
        !call.ir.body().inst(slot.inst()).has_flag(cfgkit::kInAlloca)) {
      return "an inalloca argument is an alloca without that mark";
    }
  }
  return find(AttributeKind::kSwiftError) != nullptr ? CheckSwiftErrorArgument(call, argument)
                                                     : Fault();
}

[[gnu::noinline]] Fault CheckMarkedArguments(const Call& call, bool trusts_callee) {
  const Module& module = call.ir.module();
  const AttributeListId list = call.view.attributes();
  const size_t count = call.arguments.size();
  const std::vector<AttributeSetId> own = SetsOfParameters(module, list, count);
  const std::vector<AttributeSetId> declared =
      SetsOfParameters(module, trusts_callee ? call.callee->attributes : AttributeListId(), count);
  for (size_t position = 0; position < count; ++position) {
    if (const Fault fault = CheckMarkedArgument(call, call.arguments[position], own[position],
                                                declared[position])) {
      return fault;
    }
  }
  return {};
}

Fault CheckIntrinsicCall(const Call& call, const IntrinsicFacts& facts) {
  if (!call.is_direct()) {
    return "it calls an intrinsic with another type than that is declared with";
  }
  if (facts.has_wrong_type) {
    return call.context.Say({"the type of @", call.name(), " is not that of the intrinsic"});
  }
  if (call.inst.opcode == Opcode::kInvoke && !MayBeInvoked(call.name())) {
    return "this intrinsic cannot be invoked";
  }
  const auto is_constant_tile = [&](ValueId argument) {
    return argument.is_constant() && call.ir.TypeOf(argument) == PrimitiveType(TypeKind::kX86Amx);
  };
  if (facts.may_take_tile && std::ranges::any_of(call.arguments, is_constant_tile)) {
    return "an argument is a constant x86_amx";
  }
  // Before `immarg`, a variable was not always an error.
  for (uint32_t index = 0; index < facts.argument_rule_count && call.context.Since(9); ++index) {
    const ArgumentRule& rule = call.context.argument_rules()[facts.first_argument_rule + index];
    if (const Fault fault = CheckArgument(call.ir, rule, call.arguments[rule.position]))
      return fault;
  }
  return facts.rule == nullptr ? Fault() : facts.rule(call);
}

}  // namespace

Fault CheckCallAttributes(Context& context, const IrView& ir, const CallView& call) {
  if (AttributesFitAnyArguments(context, call)) return {};
  const AttributeListId list = call.attributes();
  const Type& signature = ir.types()[call.function_type()];
  std::vector<TypeId> all_types;
  if (signature.variadic) {
    for (ValueId argument : call.arguments()) all_types.push_back(ir.TypeOf(argument));
  }
  if (const Fault fault = CheckAttributeList(context, list, signature,
                                             signature.variadic ? all_types : signature.members)) {
    return fault;
  }
  for (const auto& [slot, set] : ir.module().attributes().list(list)) {
    const bool is_further = slot != AttributeSlot::kFunction && slot != AttributeSlot::kResult &&
                            ParameterOf(slot) >= signature.members.size();
    if (is_further && !FitsAnyType(context, set)) return {};
  }
  ListFacts& facts = context.facts(list);
  facts.function_type = call.function_type();
  facts.argument_count = call.arguments().size();
  return {};
}

bool AttributesFitAnyArguments(Context& context, const CallView& call) {
  if (!call.attributes()) return true;
  const ListFacts& facts = context.facts(call.attributes());
  return facts.function_type == call.function_type() &&
         facts.argument_count == call.arguments().size();
}

bool HasUsualForm(Context& context, const Inst& inst, const CallView& call) {
  return call.bundle_count() == 0 && inst.opcode != Opcode::kCallBr &&
         inst.tail_kind() != TailKind::kMustTail && IsCallable(inst.calling_convention()) &&
         !FactsOfList(context, call.attributes()).is_unusual;
}

bool HasUsualCallee(Context& context, Opcode opcode, ValueId callee, TypeId function_type) {
  if (callee.is_global()) {
    const Global& global = context.module().global(callee.global());
    if (IsIntrinsic(global)) {
      return opcode == Opcode::kCall && global.value_type == function_type &&
             !FactsOfIntrinsic(context, callee.global()).is_unusual;
    }
    if (!IsPlainCallee(context, global)) return false;
  }
  return !callee.is_constant() && !context.TraitsOf(function_type).is_unusual_signature;
}

bool IsPlainCallee(Context& context, const Global& callee) {
  return !callee.is_function() || (!IsIntrinsicName(callee.name) &&
                                   !FactsOfList(context, callee.attributes).marks_arguments);
}

Fault CheckUnusualCall(const Call& call) {
  if (!IsCallable(call.inst.calling_convention()) && call.context.Since(21)) {
    return "its calling convention allows no calls";
  }
  if (call.inst.opcode == Opcode::kCallBr && !call.is_inline_asm() &&
      call.name() != "llvm.amdgcn.kill") {
    return "its callee is not inline assembly";
  }
  const bool is_intrinsic = IsIntrinsicCall(call);
  const IntrinsicFacts facts =
      is_intrinsic ? FactsOfIntrinsic(call.context, call.view.callee().global()) : IntrinsicFacts();
  Fault fault = is_intrinsic ? CheckIntrinsicCall(call, facts) : CheckUnusualSignature(call);
  const bool has_unusual_list = FactsOfList(call.context, call.view.attributes()).is_unusual;
  if (!fault && has_unusual_list) fault = CheckWholeCallAttributes(call);
  const bool trusts_callee = call.is_direct() && !facts.has_signature;
  if (!fault && (has_unusual_list || trusts_callee))
    fault = CheckMarkedArguments(call, trusts_callee);
  if (!fault && call.view.bundle_count() != 0) fault = CheckBundles(call);
  if (!fault && call.is_inline_asm()) fault = CheckAsmCall(call);
  if (!fault && call.inst.tail_kind() == TailKind::kMustTail) fault = CheckMustTail(call);
  return fault;
}

}  // namespace cfgkit::verify
