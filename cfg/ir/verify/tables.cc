// Checks the types, globals and named metadata of a module.

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verifier.h"
#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/places.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/vocabulary.h"

namespace cfgkit {
namespace verify {
namespace {

bool CanBeMember(const Type& type) { return HoldsValues(type) && type.kind != TypeKind::kToken; }

Fault CheckType(const Module& module, const Type& type) {
  const TypeTable& types = module.types();
  const auto all_members = [&](auto allowed) {
    return std::ranges::all_of(type.members, [&](TypeId id) { return allowed(types[id]); });
  };
  switch (type.kind) {
    case TypeKind::kInteger:
    case TypeKind::kByte:
      return Require(type.bits >= 1 && type.bits <= kMaxIntegerBits, "an integer has a bad width");
    case TypeKind::kPointer:
      if (!type.element != module.dialect().Has(Feature::kOpaquePointers)) {
        return "typed and opaque pointers are mixed";
      }
      return Require(!type.element || CanBeMember(types[type.element]) ||
                         types[type.element].kind == TypeKind::kFunction,
                     "nothing can point to its pointee");
    case TypeKind::kArray:
      return Require(CanBeMember(types[type.element]), "an array cannot hold its element type");
    case TypeKind::kVector: {
      const Type& element = types[type.element];
      return Require(type.length >= 1 && type.length <= UINT32_MAX &&
                         (element.bits != 0 || element.is_pointer() ||
                          element.kind == TypeKind::kTargetExtension),
                     "a vector has a bad length or element type");
    }
    case TypeKind::kStruct:
      return Require(all_members(CanBeMember), "a struct cannot hold one of its field types");
    case TypeKind::kFunction:
      return Require(types[type.element].kind != TypeKind::kFunction &&
                         types[type.element].kind != TypeKind::kLabel &&
                         all_members([](const Type& parameter) {
                           return parameter.kind != TypeKind::kVoid &&
                                  parameter.kind != TypeKind::kFunction;
                         }),
                     "a function cannot take or return one of its types");
    default:
      return {};
  }
}

// The types that lie inside a value of this type.
std::span<const TypeId> Contents(const Type& type) {
  if (type.kind == TypeKind::kStruct) return type.members;
  if (type.kind == TypeKind::kArray) return {&type.element, 1};
  return {};
}

// A type that contains itself, and so has no size; or none.
TypeId FindSelfContainingType(const TypeTable& types) {
  enum class Visit : uint8_t { kNew, kOpen, kDone };
  IdMap<TypeId, Visit> visits(types.size(), Visit::kNew);
  std::vector<std::pair<TypeId, size_t>> path;  // With the next of its contents to visit.
  for (TypeId root : IdRange<TypeId>(static_cast<uint32_t>(visits.size()))) {
    if (visits[root] == Visit::kNew) path.emplace_back(root, 0);
    while (!path.empty()) {
      auto& [id, next] = path.back();
      const std::span<const TypeId> contents = Contents(types[id]);
      visits[id] = next < contents.size() ? Visit::kOpen : Visit::kDone;
      if (visits[id] == Visit::kDone) {
        path.pop_back();
        continue;
      }
      const TypeId inner = contents[next++];
      if (visits[inner] == Visit::kOpen) return inner;
      if (visits[inner] == Visit::kNew) path.emplace_back(inner, 0);
    }
  }
  return {};
}

absl::Status TypeError(const TypeTable& types, TypeId id, Fault fault) {
  const std::string name(types[id].name);
  return absl::InvalidArgumentError(absl::StrCat(
      "type ", name.empty() ? absl::StrCat(id.index()) : "%" + name, ": ", fault.text()));
}

absl::Status CheckTypes(const Module& module) {
  const TypeTable& types = module.types();
  for (TypeId id : IdRange<TypeId>(types.size())) {
    if (const Fault fault = CheckType(module, types[id])) return TypeError(types, id, fault);
  }
  const TypeId endless = FindSelfContainingType(types);
  return endless ? TypeError(types, endless, "it contains itself") : absl::OkStatus();
}

Fault CheckContents(const IrView& ir, const Global& global) {
  const Type& value_type = ir.types()[global.value_type];
  switch (global.kind) {
    case GlobalKind::kVariable:
      if (!CanBeMember(value_type)) return "a variable cannot have its type";
      return Require(!global.initializer || ir.TypeOf(global.initializer) == global.value_type,
                     "its initializer has another type");
    case GlobalKind::kFunction:
      return Require(value_type.kind == TypeKind::kFunction, "it has no function type");
    case GlobalKind::kAlias:
    case GlobalKind::kIFunc:
      return Require(global.initializer && ir.types()[ir.TypeOf(global.initializer)].is_pointer(),
                     "its target is not a pointer");
  }
  return "it is of no known kind";
}

Fault CheckGlobal(const IrView& ir, GlobalId id) {
  const Global& global = ir.module().global(id);
  if (global.has_body && !global.is_function()) return "only a function can have a body";
  for (ValueId operand : {global.initializer, global.personality, global.prefix, global.prologue}) {
    if (operand && !IsConstantOperand(ir, operand)) return "an operand is not a constant";
  }
  if (global.alignment > Alignment::kLargest) return "its alignment is too large";
  for (const Attachment<GlobalId>& attachment : ir.module().attachments(id)) {
    if (const Fault fault = CheckAttachment(ir, attachment.kind, attachment.node)) return fault;
  }
  return CheckContents(ir, global);
}

// Comes before any rule that looks at the type of a global.
Fault CheckGlobalType(const TypeTable& types, const Global& global) {
  return Require(global.type.index() < types.size() && global.value_type.index() < types.size() &&
                     MayPointTo(types, global.type, global.value_type),
                 "its type is not a pointer to what it holds");
}

template <typename Check>
absl::Status CheckEachGlobal(const Module& module, Check check) {
  for (GlobalId id : module.globals()) {
    if (const Fault fault = check(id)) {
      return absl::InvalidArgumentError(absl::StrCat(PlaceOf(module, id), ": ", fault.text()));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckNamedMetadata(const IrView& ir) {
  for (const NamedMetadata& named : ir.module().named_metadata()) {
    for (MetadataId operand : named.operands) {
      if (operand && !IsNode(ir, operand)) {
        return absl::InvalidArgumentError("!" + named.name + ": an operand is not a node");
      }
    }
  }
  return absl::OkStatus();
}

}  // namespace
}  // namespace verify

absl::Status VerifyTables(const Module& module) {
  const IrView ir(module);
  absl::flat_hash_set<std::string_view> names(module.global_count());
  absl::Status status = verify::CheckTypes(module);
  if (!status.ok()) return status;
  status = verify::CheckEachGlobal(module, [&](GlobalId id) {
    const Global& global = module.global(id);
    if (!global.name.empty() && !names.insert(global.name).second) {
      return verify::Fault("another global has the same name");
    }
    return verify::CheckGlobalType(module.types(), global);
  });
  if (!status.ok()) return status;
  status = verify::CheckVocabulary(module);
  if (!status.ok()) return status;
  status = verify::CheckConstants(ir);
  if (!status.ok()) return status;
  status =
      verify::CheckEachGlobal(module, [&](GlobalId id) { return verify::CheckGlobal(ir, id); });
  if (!status.ok()) return status;
  return verify::CheckNamedMetadata(ir);
}

}  // namespace cfgkit
