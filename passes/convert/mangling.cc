#include "passes/convert/mangling.h"

#include <vector>

#include "absl/strings/str_cat.h"

namespace cfgkit::convert {
namespace {

// What comes before the parts of a type, and what after them.
struct MangledEnds {
  std::string start;
  std::string end = {};
};

MangledEnds MangledEndsOf(const Type& type) {
  switch (type.kind) {
    case TypeKind::kVoid:
      return {"isVoid"};
    case TypeKind::kMetadata:
      return {"Metadata"};
    case TypeKind::kBFloat:
      return {"bf16"};
    case TypeKind::kPpcFp128:
      return {"ppcf128"};
    case TypeKind::kX86Mmx:
      return {"x86mmx"};
    case TypeKind::kX86Amx:
      return {"x86amx"};
    case TypeKind::kInteger:
      return {absl::StrCat("i", type.bits)};
    case TypeKind::kByte:
      return {absl::StrCat("b", type.bits)};
    case TypeKind::kPointer:
      return {absl::StrCat("p", type.address_space)};
    case TypeKind::kArray:
      return {absl::StrCat("a", type.length)};
    case TypeKind::kVector:
      return {absl::StrCat(type.scalable ? "nxv" : "v", type.length)};
    case TypeKind::kStruct:
      return {type.identified ? "s_" + std::string(type.name) : "sl_", "s"};
    case TypeKind::kFunction:
      return {"f_", type.variadic ? "varargf" : "f"};
    case TypeKind::kTargetExtension: {
      std::string numbers;
      for (const uint32_t number : type.integer_parameters) absl::StrAppend(&numbers, "_", number);
      return {"t" + std::string(type.name), numbers + "t"};
    }
    default:
      return {type.is_float() ? absl::StrCat("f", type.bits)
                              : std::string(InfoOf(type.kind).spelling)};
  }
}

}  // namespace

std::string Mangled(const TypeTable& types, TypeId type) {
  struct Piece {
    TypeId type;  // If none, it is the text.
    std::string text = {};
  };
  std::string name;
  for (std::vector<Piece> pending = {{type}}; !pending.empty();) {
    const Piece piece = std::move(pending.back());
    pending.pop_back();
    name += piece.text;
    if (!piece.type) continue;
    const Type& next = types[piece.type];
    MangledEnds ends = MangledEndsOf(next);
    name += ends.start;
    pending.push_back({{}, std::move(ends.end)});
    for (size_t at = next.identified ? 0 : next.members.size(); at-- != 0;) {
      pending.push_back({next.members[at], next.kind == TypeKind::kTargetExtension ? "_" : ""});
    }
    if (next.element) pending.push_back({next.element});
  }
  return name;
}

std::string OverloadName(const TypeTable& types, std::string_view stem,
                         std::span<const TypeId> overloads) {
  std::string name(stem);
  for (const TypeId type : overloads) name.append(".").append(Mangled(types, type));
  return name;
}

}  // namespace cfgkit::convert
