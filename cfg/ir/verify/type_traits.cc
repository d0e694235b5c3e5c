#include "cfg/ir/verify/type_traits.h"

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "cfg/ir/inst.h"

namespace cfgkit::verify {
namespace {

struct TargetTypeRow {
  std::string_view prefix;
  TypeTraits traits;
};

// The first row that fits holds. LLVM knows nothing of a type that has none.
constexpr TargetTypeRow kTargetTypes[] = {
    {"aarch64.svcount", {.is_scalable = true, .is_never_global = true}},
    {"amdgcn.named.barrier", {.is_never_local = true, .has_no_zero = true}},
    {"dx.Padding", {.is_never_local = true, .has_no_zero = true}},
    {"dx.", {.is_token_like = true, .has_no_zero = true}},
    {"llvm.test.vectorelement", {.is_never_global = true, .has_no_zero = true}},
    {"riscv.vector.tuple", {.is_scalable = true, .is_never_global = true}},
    {"spirv.Image", {.has_no_zero = true}},
    {"spirv.SignedImage", {.has_no_zero = true}},
    {"spirv.", {}},
    {"wasm.", {}},
    {"",
     {.is_unsized = true, .is_never_global = true, .is_never_local = true, .has_no_zero = true}},
};

TypeTraits TraitsOfTargetType(const Type& type) {
  return std::ranges::find_if(
             kTargetTypes,
             [&](const TargetTypeRow& row) { return type.name.starts_with(row.prefix); })
      ->traits;
}

bool IsUnusualInSignature(const TypeTable& types, TypeId id) {
  const Type& type = types[id];
  return type.kind == TypeKind::kMetadata || type.kind == TypeKind::kToken ||
         type.kind == TypeKind::kX86Amx || type.kind == TypeKind::kTargetExtension ||
         IsOverAligned(types, id);
}

TypeTraits TraitsOfAggregate(const TypeTable& types, const Type& type, Memo<TypeTraits>& memo) {
  TypeTraits traits = {.is_unsized = type.opaque};
  for (TypeId part : Contents(type)) {
    const TypeTraits inner = memo[part.index()];
    traits.is_unsized |= inner.is_unsized;
    traits.is_scalable |= inner.is_scalable;
    traits.is_never_global |= inner.is_never_global;
    traits.is_never_local |= inner.is_never_local;
  }
  if (type.kind == TypeKind::kStruct && traits.is_scalable) {
    traits.is_unsized =
        !types[type.members[0]].scalable ||
        std::ranges::count(type.members, type.members[0]) != std::ssize(type.members);
  }
  return traits;
}

// The traits of its contents must be known.
TypeTraits TraitsFromParts(const TypeTable& types, const Type& type, Memo<TypeTraits>& memo) {
  switch (type.kind) {
    case TypeKind::kVoid:
    case TypeKind::kLabel:
    case TypeKind::kMetadata:
      return {.is_unsized = true};
    case TypeKind::kToken:
      return {.is_unsized = true, .is_token_like = true};
    case TypeKind::kX86Amx:
      return {.has_no_zero = true};
    case TypeKind::kFunction: {
      const auto is_unusual = [&](TypeId id) { return IsUnusualInSignature(types, id); };
      return {.is_unsized = true,
              .is_unusual_signature =
                  is_unusual(type.element) || std::ranges::any_of(type.members, is_unusual)};
    }
    case TypeKind::kTargetExtension:
      return TraitsOfTargetType(type);
    case TypeKind::kArray:
    case TypeKind::kStruct:
      return TraitsOfAggregate(types, type, memo);
    default:
      return {.is_scalable = type.scalable};
  }
}

}  // namespace

std::span<const TypeId> Contents(const Type& type) {
  if (type.kind == TypeKind::kStruct) return type.members;
  if (type.kind == TypeKind::kArray) return {&type.element, 1};
  return {};
}

[[gnu::noinline]] TypeTraits LearnTraits(const TypeTable& types, TypeId type,
                                         Memo<TypeTraits>& memo) {
  std::vector<std::pair<TypeId, size_t>> path;  // With the next of its contents to visit.
  for (size_t next = 0;;) {
    const std::span<const TypeId> contents = Contents(types[type]);
    if (next < contents.size()) {
      // This is what a type that contains itself finds.
      memo[type.index()] = {.is_known = true, .is_unsized = true};
      const TypeId part = contents[next++];
      if (memo[part.index()].is_known) continue;
      path.emplace_back(std::exchange(type, part), std::exchange(next, 0));
      continue;
    }
    TypeTraits traits = TraitsFromParts(types, types[type], memo);
    traits.is_known = true;
    memo[type.index()] = traits;
    if (path.empty()) return traits;
    type = path.back().first;
    next = path.back().second;
    path.pop_back();
  }
}

bool IsOverAligned(const TypeTable& types, TypeId type) {
  const Type& vector = types[type];
  return vector.is_vector() &&
         vector.length * types[vector.element].bits / 8 > BytesOf(Alignment::kLargest);
}

bool HoldsFloats(const TypeTable& types, TypeId type) {
  const Type& outer = types[type];
  if (outer.kind == TypeKind::kStruct) {
    if (outer.identified || outer.members.empty() ||
        std::ranges::count(outer.members, outer.members[0]) != std::ssize(outer.members)) {
      return false;
    }
    type = outer.members[0];
  } else {
    while (types[type].kind == TypeKind::kArray) type = types[type].element;
  }
  return types[types.ScalarOf(type)].is_float();
}

}  // namespace cfgkit::verify
