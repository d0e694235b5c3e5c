#include "cfg/ir/verify/functions.h"

#include <algorithm>

#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/attributes.h"
#include "cfg/ir/verify/calling_conventions.h"
#include "cfg/ir/verify/signatures.h"

namespace cfgkit::verify {
namespace {

bool IsOnlyForIntrinsics(Context& context, TypeId id) {
  return id == kMetadataType || id == kTokenType || id == PrimitiveType(TypeKind::kX86Amx) ||
         (context.TraitsOf(id).is_token_like && context.Since(22));
}

Fault CheckFunctionAttributes(Context& context, const Global& function, const Type& signature) {
  using enum AttributeKind;
  if (const Fault fault =
          CheckAttributeList(context, function.attributes, signature, signature.members))
    return fault;
  const AttributeMask own = KindsAt(context, function.attributes, AttributeSlot::kFunction);
  if (own.Has(kBuiltin)) return "the attribute builtin is only for calls";
  if (own.Has(kJumpTable) && function.unnamed_addr != UnnamedAddr::kGlobal)
    return "the attribute jumptable needs unnamed_addr";
  const AttributeMask parameters = KindsOnParameters(context, function.attributes);
  if (parameters.Has(kStructRet) && signature.element != kVoidType &&
      KindsAt(context, function.attributes, ParameterSlot(0)).Has(kStructRet)) {
    return "a function with sret has a result";
  }
  if (parameters.HasAny({kImmArg, kElementType}) && !IsIntrinsicName(function.name)) {
    return "the attributes immarg and elementtype are only for intrinsics";
  }
  const AttributeSetId set =
      context.module().attributes().SetOf(function.attributes, AttributeSlot::kFunction);
  return Require(
      !set || !context.facts(set).depends_on_function ||
          context.module().attributes().Find(function.attributes, AttributeSlot::kFunction,
                                             "aarch64_zt0_undef") == nullptr,
      "the attribute \"aarch64_zt0_undef\" is only for calls");
}

}  // namespace

Fault CheckFunction(Context& context, const Global& function) {
  const Type& signature = context.module().types()[function.value_type];
  if (!function.has_body && function.personality) return "a declaration cannot have a personality";
  if (IsIntrinsicName(function.name)) {
    if (function.has_body) return "an intrinsic cannot have a body";
  } else if (context.TraitsOf(function.value_type).is_unusual_signature) {
    const auto is_special = [&](TypeId id) { return IsOnlyForIntrinsics(context, id); };
    if (is_special(signature.element) || std::ranges::any_of(signature.members, is_special)) {
      return "only an intrinsic can take or return metadata, a token or x86_amx";
    }
  }
  if (function.attributes) {
    // LLVM replaces the attributes of an intrinsic that it knows.
    const Fault fault = CheckFunctionAttributes(context, function, signature);
    if (fault) return MatchesSchema(context.module(), function) ? Fault() : fault;
  }
  return CheckCallingConvention(context, function);
}

}  // namespace cfgkit::verify
