#include "cfg/ir/verify/types.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "cfg/ir/verify/fault.h"
#include "cfg/ir/verify/operations.h"
#include "cfg/ir/verify/type_traits.h"

namespace cfgkit::verify {
namespace {

Fault CheckTargetType(const Type& type) {
  struct Row {
    std::string_view name;
    size_t types;
    size_t integers;
  };
  static constexpr Row kRows[] = {
      {"aarch64.svcount", 0, 0}, {"amdgcn.named.barrier", 0, 1}, {"riscv.vector.tuple", 1, 1}};
  const Row* row = std::ranges::find(kRows, type.name, &Row::name);
  return Require(row == std::end(kRows) || (type.members.size() == row->types &&
                                            type.integer_parameters.size() == row->integers),
                 "a target extension type has the wrong number of parameters");
}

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
      return Require(
          CanBeMember(types[type.element]) && types[type.element].kind != TypeKind::kX86Amx,
          "an array cannot hold its element type");
    case TypeKind::kVector: {
      const Type& element = types[type.element];
      return Require(type.length >= 1 && type.length <= UINT32_MAX &&
                         (element.bits != 0 || element.is_pointer() ||
                          element.name == "llvm.test.vectorelement"),
                     "a vector has a bad length or element type");
    }
    case TypeKind::kStruct:
      return Require(all_members(CanBeMember), "a struct cannot hold one of its field types");
    case TypeKind::kFunction:
      return Require(types[type.element].kind != TypeKind::kFunction &&
                         types[type.element].kind != TypeKind::kLabel &&
                         type.element != kMetadataType && all_members([](const Type& parameter) {
                           return parameter.kind != TypeKind::kVoid &&
                                  parameter.kind != TypeKind::kLabel &&
                                  parameter.kind != TypeKind::kFunction;
                         }),
                     "a function cannot take or return one of its types");
    case TypeKind::kTargetExtension:
      return CheckTargetType(type);
    default:
      return {};
  }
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

}  // namespace

absl::Status CheckTypes(const Module& module) {
  const TypeTable& types = module.types();
  for (TypeId id : IdRange<TypeId>(types.size())) {
    if (const Fault fault = CheckType(module, types[id])) return TypeError(types, id, fault);
  }
  const TypeId endless = FindSelfContainingType(types);
  return endless ? TypeError(types, endless, "it contains itself") : absl::OkStatus();
}

}  // namespace cfgkit::verify
