#include "passes/convert/lacked_types.h"

#include <string>
#include <vector>

#include "cfg/ir/schema/intrinsics.h"

namespace cfgkit::convert {
namespace {

bool TargetLacks(const Conversion& conversion, const Type& type) {
  const LlvmVersion since = FirstReleaseWith(type);
  if (conversion.to() < since) return conversion.module().dialect().HasWordsOf(since);
  return InfoOf(type.kind).until < conversion.to();
}

// A bit for each TypeKind. A vector is lacked only if it is scalable.
using KindSet = uint32_t;

std::string NameOfKind(const TypeKindInfo& info) {
  if (info.kind == TypeKind::kVector) return "scalable vectors";
  const std::string spelling(info.spelling);
  return static_cast<uint32_t>(info.kind) < kPrimitiveTypeCount ? "the type " + spelling : spelling;
}

// For each type, the kinds that it is or holds and that the target lacks; empty if none has any.
std::vector<KindSet> FindLackedParts(const Conversion& conversion) {
  const TypeTable& types = conversion.types();
  std::vector<TypeId> pending;
  for (const TypeId id : IdRange<TypeId>(types.size())) {
    if (TargetLacks(conversion, types[id])) pending.push_back(id);
  }
  if (pending.empty()) return {};
  std::vector<KindSet> lacked(types.size());
  for (const TypeId id : pending) lacked[id.index()] = 1U << static_cast<int>(types[id].kind);
  std::vector<std::vector<TypeId>> holders(types.size());
  for (const TypeId id : IdRange<TypeId>(types.size())) {
    if (types[id].element) holders[types[id].element.index()].push_back(id);
    for (const TypeId member : types[id].members) holders[member.index()].push_back(id);
  }
  while (!pending.empty()) {
    const TypeId part = pending.back();
    pending.pop_back();
    for (const TypeId holder : holders[part.index()]) {
      if ((lacked[part.index()] & ~lacked[holder.index()]) == 0) continue;
      lacked[holder.index()] |= lacked[part.index()];
      pending.push_back(holder);
    }
  }
  return lacked;
}

}  // namespace

void RefuseLackedTypes(Conversion& conversion) {
  const std::vector<KindSet> lacked = FindLackedParts(conversion);
  if (lacked.empty()) return;
  const Module& module = conversion.module();
  GlobalId user;
  bool has_user = false;
  const auto check = [&](TypeId type) {
    if (!type || lacked[type.index()] == 0) return;
    for (const TypeKindInfo& info : TypeKinds()) {
      if ((lacked[type.index()] >> static_cast<int>(info.kind) & 1) != 0)
        conversion.report().Refuse(user, NameOfKind(info));
    }
    has_user = true;
  };
  const auto check_pool = [&](const ConstantPool& pool) {
    for (uint32_t index = 0; index < pool.size(); ++index) {
      check(pool[index].type());
      if (pool[index].kind() == ConstantKind::kExpression)
        check(pool[index].expression().source_type);
    }
  };
  for (const GlobalId id : module.globals()) {
    user = id;
    // The callers of an intrinsic are named instead.
    if (!IsIntrinsicName(module.global(id).name)) check(module.global(id).value_type);
    const Body* body = module.body(id);
    if (body == nullptr) continue;
    check_pool(body->constants());
    for (const InstId inst : IdRange<InstId>(body->inst_count())) {
      const Opcode opcode = body->opcode(inst);
      check(body->inst(inst).type);
      if (IsCall(opcode) || opcode == Opcode::kAlloca || opcode == Opcode::kGetElementPtr) {
        check(TypeId(body->immediate(inst, 0)));
      }
    }
  }
  if (has_user) return;
  user = {};
  check_pool(module.constants());
  for (uint32_t index = kPrimitiveTypeCount; index < lacked.size(); ++index) check(TypeId(index));
  for (const AttributeSetId set : IdRange<AttributeSetId>(module.attributes().set_count())) {
    for (const Attribute& attribute : module.attributes().set(set)) check(attribute.type);
  }
}

}  // namespace cfgkit::convert
