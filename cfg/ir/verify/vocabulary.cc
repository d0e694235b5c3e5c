#include "cfg/ir/verify/vocabulary.h"

#include <cstdint>

namespace cfgkit::verify {
namespace {

Fault LackOf(Context& context, const Type& type) {
  return context.Say(
      {kDialectLacks, type.scalable ? "scalable vectors" : InfoOf(type.kind).spelling});
}

Fault CheckTypeVocabulary(Context& context, const Type& type) {
  if (!context.module().dialect().HasWordsOf(FirstReleaseWith(type))) return LackOf(context, type);
  if (context.has_every_primitive()) return {};
  for (TypeId member : type.members) {
    if (const Fault fault = CheckPrimitive(context, member)) return fault;
  }
  return CheckPrimitive(context, type.element);
}

}  // namespace

Fault CheckPrimitive(Context& context, TypeId type) {
  if (type.index() >= kPrimitiveTypeCount ||
      context.module().dialect().HasWordsOf(TypeKinds()[type.index()].since)) {
    return {};
  }
  return LackOf(context, context.module().types()[type]);
}

Fault CheckVocabulary(Context& context) {
  const Module& module = context.module();
  if (module.dialect().HasWordsOf(kNewestLlvm)) return {};
  for (uint32_t index = kPrimitiveTypeCount; index < module.types().size(); ++index) {
    if (const Fault fault = CheckTypeVocabulary(context, module.types()[TypeId(index)]))
      return fault;
  }
  const auto lack_of = [&](Feature feature) {
    return module.dialect().Has(feature) ? Fault()
                                         : context.Say({kDialectLacks, InfoOf(feature).name});
  };
  if (!module.header().asm_targets.empty()) {
    if (const Fault fault = lack_of(Feature::kAsmTargets)) return fault;
  }
  for (GlobalId id : module.globals()) {
    if (module.global(id).preferred_alignment != Alignment::kUnspecified) {
      if (const Fault fault = lack_of(Feature::kPreferredAlignment)) return fault;
    }
    if (const Fault fault = CheckPrimitive(context, module.global(id).value_type)) return fault;
  }
  for (AttributeSetId set : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(set)) {
      if (const Fault fault = CheckPrimitive(context, attribute.type)) return fault;
      const AttributeInfo* info = FindInfo(attribute.kind);
      if (info != nullptr && !module.dialect().HasWordsOf(info->since)) {
        return context.Say({kDialectLacks, "the attribute ", info->spelling});
      }
    }
  }
  return {};
}

}  // namespace cfgkit::verify
