#include "cfg/ir/phi_rules.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "cfg/ir/ir_view.h"

namespace cfgkit {
namespace {

// An aggregate with more distinct parts than the walk allows is not known to be plain.
bool HoldsPlainData(const TypeTable& types, TypeId type) {
  const auto is_scalar = [&](TypeId id) {
    return types[id].is_integer() || types[id].is_float() || types[id].is_pointer();
  };
  // As for what a landing pad yields.
  if (types[type].kind == TypeKind::kStruct && std::ranges::all_of(types[type].members, is_scalar))
    return true;
  std::array<TypeId, 64> parts = {type};
  size_t count = 1;
  for (size_t next = 0; next < count; ++next) {
    const Type& part = types[parts[next]];
    if (is_scalar(parts[next])) continue;
    if (!part.is_aggregate() && !part.is_vector()) return false;
    for (TypeId member :
         part.kind == TypeKind::kStruct ? part.members : std::span(&part.element, 1)) {
      if (std::find(parts.begin(), parts.begin() + count, member) != parts.begin() + count)
        continue;
      if (count == parts.size()) return false;
      parts[count++] = member;
    }
  }
  return true;
}

bool IsSwiftErrorSlot(const IrView& ir, ValueId value) {
  if (value.is_argument()) {
    return ir.module().attributes().Find(ir.function().attributes, ParameterSlot(value.index()),
                                         AttributeKind::kSwiftError) != nullptr;
  }
  return value.is_inst() && ir.body().opcode(value.inst()) == Opcode::kAlloca &&
         ir.body().inst(value.inst()).has_flag(kSwiftError);
}

}  // namespace

PhiFitness PhiRules::OfRareType(TypeId type) const {
  const Type& info = (*types_)[type];
  const bool is_extension = info.kind == TypeKind::kTargetExtension;
  if (type == kTokenType || (is_extension && info.name.starts_with("dx.")))
    return PhiFitness::kNever;
  if (consumer_ != Consumer::kLlvm && (is_extension || info.is_pointer() ||
                                       (consumer_ == Consumer::kDxil && info.is_aggregate()))) {
    return PhiFitness::kNotOnTarget;
  }
  return HoldsPlainData(*types_, type) ? PhiFitness::kPlain : PhiFitness::kAlone;
}

PhiFitness PhiRules::Of(const IrView& ir, ValueId value) const {
  return IsSwiftErrorSlot(ir, value) ? PhiFitness::kNever : Of(ir.TypeOf(value));
}

std::string_view WhyNotInPhi(const TypeTable& types, TypeId type, PhiFitness fitness) {
  if (fitness == PhiFitness::kNotOnTarget) {
    return "a pointer, handle or struct would have to pass through a phi, which the target forbids";
  }
  if (type == kTokenType) return "a token would have to pass through a phi";
  if (types[type].is_pointer()) return "a swifterror slot would have to pass through a phi";
  return "a resource handle, which is like a token, would have to pass through a phi";
}

}  // namespace cfgkit
