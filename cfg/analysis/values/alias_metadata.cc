#include "cfg/analysis/values/alias_metadata.h"

#include <cstdint>
#include <optional>
#include <string_view>

namespace cfgkit::internal {
namespace {

uint32_t SizeOf(const IrView& ir, MetadataId id) {
  return id && ir.metadata(id).kind() == MetadataKind::kTuple ? ir.metadata(id).size() : 0;
}

// None unless `id` is a tuple with such an operand.
MetadataId OperandOf(const IrView& ir, MetadataId id, uint32_t index) {
  return index < SizeOf(ir, id) ? ir.metadata(id).reference(index) : MetadataId();
}

// A place in a type: `!{name, field type, offset, ...}`. A scalar's one field is its parent.
struct Place {
  MetadataId type;
  uint64_t offset;
};

std::optional<Place> PlaceOf(const IrView& ir, MetadataId tag) {
  const std::optional<uint64_t> offset = ir.AsInteger(OperandOf(ir, tag, 2));
  if (!offset) return std::nullopt;
  return Place{OperandOf(ir, tag, 0), *offset};
}

// Equal nodes need not have equal ids, so types go by their names.
std::optional<std::string_view> NameOf(const IrView& ir, MetadataId type) {
  return ir.AsString(OperandOf(ir, type, 0));
}

// Goes from a place to the field there, and so on to the root, whose name it returns. None if the
// way leads through `other`, or cannot be followed.
std::optional<std::string_view> RootAvoiding(const IrView& ir, Place place, const Place& other) {
  constexpr int kDeepestType = 64;
  for (int step = 0; step < kDeepestType; ++step) {
    const std::optional<std::string_view> name = NameOf(ir, place.type);
    if (!name || (name == NameOf(ir, other.type) && place.offset == other.offset)) break;
    const uint32_t size = SizeOf(ir, place.type);
    if (size == 1) return place.offset == 0 ? name : std::nullopt;
    Place field = {};
    for (uint32_t index = 1; index < size; index += 2) {
      const uint64_t start = ir.AsInteger(OperandOf(ir, place.type, index + 1)).value_or(0);
      if (start > place.offset) break;
      field = {OperandOf(ir, place.type, index), place.offset - start};
    }
    place = field;
  }
  return std::nullopt;
}

bool Lists(const IrView& ir, MetadataId list, MetadataId scope) {
  for (uint32_t index = 0; index < SizeOf(ir, list); ++index) {
    if (OperandOf(ir, list, index) == scope) return true;
  }
  return false;
}

MetadataId DomainOf(const IrView& ir, MetadataId scope) { return OperandOf(ir, scope, 1); }

}  // namespace

bool TypesExclude(const IrView& ir, MetadataId first, MetadataId second) {
  const std::optional<Place> one = PlaceOf(ir, first);
  const std::optional<Place> other = PlaceOf(ir, second);
  if (!one || !other) return false;
  const std::optional<std::string_view> root = RootAvoiding(ir, *one, *other);
  return root && root == RootAvoiding(ir, *other, *one);
}

// That is so if, in some domain, `noalias` lists all the scopes.
bool ScopesExclude(const IrView& ir, MetadataId scopes, MetadataId noalias) {
  constexpr uint32_t kLongestList = 32;
  const uint32_t count = SizeOf(ir, scopes);
  if (!noalias || count > kLongestList) return false;
  for (uint32_t first = 0; first < count; ++first) {
    const MetadataId domain = DomainOf(ir, OperandOf(ir, scopes, first));
    bool covered = static_cast<bool>(domain);
    for (uint32_t index = 0; covered && index < count; ++index) {
      const MetadataId scope = OperandOf(ir, scopes, index);
      covered = DomainOf(ir, scope) != domain || Lists(ir, noalias, scope);
    }
    if (covered) return true;
  }
  return false;
}

}  // namespace cfgkit::internal
