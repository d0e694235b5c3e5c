#include "passes/convert/layout/padded_types.h"

#include <optional>
#include <string>

namespace cfgkit::convert {

TypeId PaddedTypes::Of(TypeId type) {
  entries_.Grow(types_.size());
  if (entries_[type].is_known) return entries_[type].padded;
  for (std::vector<TypeId> pending = {type}; !pending.empty();) {
    const TypeId next = pending.back();
    const size_t size = pending.size();
    // One that has a size does not hold itself.
    if (!entries_[next].is_known && types_[next].is_aggregate() && before_.LayoutOf(next)) {
      const Type& whole = types_[next];
      for (const TypeId part : whole.element ? std::span(&whole.element, 1) : whole.members) {
        if (!entries_[part].is_known) pending.push_back(part);
      }
    }
    if (pending.size() != size) continue;
    pending.pop_back();
    if (!entries_[next].is_known) entries_[next] = {true, Make(next)};
  }
  return entries_[type].padded;
}

uint32_t PaddedTypes::PositionOf(TypeId type, uint32_t member) const {
  const auto found = positions_.find(type);
  return found == positions_.end() ? member : found->second[member];
}

TypeId PaddedTypes::Make(TypeId type) {
  const std::optional<TypeLayout> old = before_.LayoutOf(type);
  if (!old) return type;
  const Type& shape = types_[type];
  if (shape.kind == TypeKind::kStruct) return MakeStruct(type);
  if (shape.kind == TypeKind::kArray) {
    const TypeId element = entries_[shape.element].padded;
    return element ? types_.Array(element, shape.length) : TypeId();
  }
  const std::optional<TypeLayout> now = after_.LayoutOf(type);
  return now && now->alloc_bytes == old->alloc_bytes ? type : TypeId();
}

TypeId PaddedTypes::MakeStruct(TypeId type) {
  const Type shape = types_[type];
  const uint64_t size = before_.LayoutOf(type).value_or(TypeLayout()).alloc_bytes;
  bool has_moved = after_.LayoutOf(type).value_or(TypeLayout()).alloc_bytes != size;
  std::vector<TypeId> fields;
  std::vector<uint32_t> positions;
  uint64_t end = 0;
  const auto pad_to = [&](uint64_t offset) {
    if (offset != end) fields.push_back(types_.Array(kInt8Type, offset - end));
  };
  for (uint32_t at = 0; at < shape.members.size(); ++at) {
    const TypeId member = shape.members[at];
    const TypeId padded = entries_[member].padded;
    if (!padded) return {};
    const uint64_t offset = before_.FieldOffset(type, at).value_or(0);
    has_moved |= padded != member || after_.FieldOffset(type, at) != offset;
    pad_to(offset);
    positions.push_back(fields.size());
    fields.push_back(padded);
    end = offset + before_.LayoutOf(member).value_or(TypeLayout()).alloc_bytes;
  }
  if (!has_moved) return type;
  pad_to(size);
  positions_[type] = std::move(positions);
  if (shape.name.empty()) return types_.Struct(fields, /*packed=*/true);
  const TypeId padded = types_.AddIdentifiedStruct();
  types_.SetStructName(padded, std::string(shape.name) + ".padded");
  types_.SetStructBody(padded, fields, /*packed=*/true);
  return padded;
}

}  // namespace cfgkit::convert
