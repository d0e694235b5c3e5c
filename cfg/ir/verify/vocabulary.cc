#include "cfg/ir/verify/vocabulary.h"

#include <string_view>

namespace cfgkit::verify {
namespace {

std::string Lacking(std::string_view what) {
  return "the module's dialect lacks " + std::string(what);
}

}  // namespace

std::string LackOf(const Type& type) {
  return Lacking(type.scalable ? "scalable vectors" : InfoOf(type.kind).spelling);
}

absl::Status CheckVocabulary(const Module& module) {
  const Dialect& dialect = module.dialect();
  if (dialect.HasWordsOf(kNewestLlvm)) return absl::OkStatus();
  const TypeTable& types = module.types();
  TypeId lacked;
  const auto note_use = [&](TypeId type) {
    if (!lacked && LacksPrimitive(dialect, type)) lacked = type;
  };
  for (uint32_t index = kPrimitiveTypeCount; index < types.size() && !lacked; ++index) {
    const Type& type = types[TypeId(index)];
    if (!dialect.HasWordsOf(FirstReleaseWith(type))) lacked = TypeId(index);
    note_use(type.element);
    for (TypeId member : type.members) note_use(member);
  }
  if (!module.header().asm_targets.empty() && !dialect.Has(Feature::kAsmTargets)) {
    return absl::InvalidArgumentError(Lacking(InfoOf(Feature::kAsmTargets).name));
  }
  for (GlobalId id : module.globals()) {
    note_use(module.global(id).value_type);
    if (module.global(id).preferred_alignment != Alignment::kUnspecified &&
        !dialect.Has(Feature::kPreferredAlignment)) {
      return absl::InvalidArgumentError(Lacking(InfoOf(Feature::kPreferredAlignment).name));
    }
  }
  for (AttributeSetId set : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(set)) {
      note_use(attribute.type);
      const AttributeInfo* info = FindInfo(attribute.kind);
      if (info != nullptr && !dialect.HasWordsOf(info->since)) {
        return absl::InvalidArgumentError(Lacking("the attribute ").append(info->spelling));
      }
    }
  }
  return lacked ? absl::InvalidArgumentError(LackOf(types[lacked])) : absl::OkStatus();
}

}  // namespace cfgkit::verify
