#include "passes/convert/memory_effects.h"

#include "cfg/ir/schema/attribute_numbers.h"

namespace cfgkit::convert {
namespace {

constexpr uint64_t kMayRead = 1;
constexpr uint64_t kMayWrite = 2;

// An access for each location of the newest encoding.
struct MemoryAccesses {
  bool operator==(const MemoryAccesses&) const = default;
  uint64_t any() const { return arguments | inaccessible | error_number | other | targets(); }
  uint64_t targets() const { return target0 | target1; }

  uint64_t arguments = kMemoryAccessMask;
  uint64_t inaccessible = kMemoryAccessMask;
  uint64_t error_number = kMemoryAccessMask;
  uint64_t other = kMemoryAccessMask;
  uint64_t target0 = kMemoryAccessMask;
  uint64_t target1 = kMemoryAccessMask;
};

// In the order of their bits in `memory`, from version 1 on.
constexpr uint64_t MemoryAccesses::*kMemoryFields[] = {
    &MemoryAccesses::arguments, &MemoryAccesses::inaccessible, &MemoryAccesses::error_number,
    &MemoryAccesses::other,     &MemoryAccesses::target0,      &MemoryAccesses::target1};

MemoryAccesses DecodeMemory(const Conversion& conversion, uint64_t number) {
  const uint64_t version = number >> kMemoryVersionShift;
  MemoryAccesses accesses;
  if (MemoryLocations(version).empty()) return accesses;
  for (const auto field : kMemoryFields) {
    accesses.*field = number & kMemoryAccessMask;
    number >>= 2;
  }
  if (version == 0) accesses.other = accesses.error_number;
  // The target's locations were part of inaccessible memory.
  const std::string& triple = conversion.module().header().triple;
  const bool splits_later = version == 1 && !conversion.Before(23) &&
                            (triple.starts_with("aarch64") || triple.starts_with("arm64"));
  if (version == 0 || conversion.from() < Llvm(22) || splits_later) {
    accesses.target0 |= accesses.inaccessible;
    accesses.target1 |= accesses.inaccessible;
  }
  return accesses;
}

MemoryAccesses AccessesOf(const Conversion& conversion, const Attribute& attribute) {
  const auto only = [](uint64_t arguments, uint64_t inaccessible, uint64_t other) {
    return MemoryAccesses{arguments, inaccessible, other, other, inaccessible, inaccessible};
  };
  switch (attribute.kind) {
    case AttributeKind::kMemory:
      return DecodeMemory(conversion, attribute.integer);
    case AttributeKind::kReadNone:
      return only(0, 0, 0);
    case AttributeKind::kReadOnly:
      return only(kMayRead, kMayRead, kMayRead);
    case AttributeKind::kWriteOnly:
      return only(kMayWrite, kMayWrite, kMayWrite);
    case AttributeKind::kArgMemOnly:
      return only(kMemoryAccessMask, 0, 0);
    case AttributeKind::kInaccessibleMemOnly:
      return only(0, kMemoryAccessMask, 0);
    case AttributeKind::kInaccessibleMemOrArgMemOnly:
      return only(kMemoryAccessMask, kMemoryAccessMask, 0);
    default:
      return {};
  }
}

uint64_t EncodeMemory(const Conversion& conversion, MemoryAccesses accesses) {
  const uint64_t version = MemoryVersionIn(conversion.to());
  if (conversion.Before(22)) accesses.target0 = accesses.target1 = 0;
  if (version == 0) accesses.other = 0;  // Its bits are those of `error_number`.
  uint64_t number = version << kMemoryVersionShift;
  int shift = 0;
  for (const auto field : kMemoryFields) {
    number |= accesses.*field << shift;
    shift += 2;
  }
  return number;
}

bool AppendOldEffects(const MemoryAccesses& accesses, bool may_be_removed, bool may_gain_read_none,
                      std::vector<Attribute>& out) {
  using enum AttributeKind;
  const uint64_t any = accesses.any();
  if (any <= kMayRead && !may_be_removed) return false;
  const bool omits_write_only = any == kMayWrite && may_gain_read_none;
  if (any != kMemoryAccessMask && !omits_write_only) {
    out.push_back({.kind = any == 0 ? kReadNone : any == kMayRead ? kReadOnly : kWriteOnly});
  }
  const bool is_confined = any != 0 && accesses.other == 0;
  const bool omits_places = is_confined && accesses.inaccessible != 0 && may_gain_read_none;
  if (is_confined && !omits_places) {
    out.push_back({.kind = accesses.inaccessible == 0 ? kArgMemOnly
                           : accesses.arguments == 0  ? kInaccessibleMemOnly
                                                      : kInaccessibleMemOrArgMemOnly});
  }
  const auto is_said = [&](uint64_t access) {
    return access == any || (access == 0 && accesses.other == 0);
  };
  return !omits_write_only && !omits_places && is_said(accesses.arguments) &&
         is_said(accesses.inaccessible) && is_said(accesses.other);
}

}  // namespace

bool IsMemoryEffect(AttributeKind kind) {
  using enum AttributeKind;
  return kind == kMemory || kind == kReadNone || kind == kReadOnly || kind == kWriteOnly ||
         kind == kArgMemOnly || kind == kInaccessibleMemOnly ||
         kind == kInaccessibleMemOrArgMemOnly;
}

bool ConvertMemoryEffects(const Conversion& conversion, std::span<const Attribute> attributes,
                          std::vector<Attribute>& out) {
  MemoryAccesses accesses;
  bool will_return = false;
  bool is_stated = false;
  for (const Attribute& attribute : attributes) {
    will_return |= attribute.kind == AttributeKind::kWillReturn;
    is_stated |= attribute.kind == AttributeKind::kMemory;
    const MemoryAccesses allowed = AccessesOf(conversion, attribute);
    for (const auto field : kMemoryFields) accesses.*field &= allowed.*field;
  }
  if (accesses == MemoryAccesses() && (!is_stated || conversion.Before(16))) return true;

  bool is_exact = true;
  const auto absorb = [&](uint64_t& whole, uint64_t part) {
    is_exact &= (part & ~whole) == 0;
    whole |= part;
  };
  if (conversion.Before(22)) absorb(accesses.inaccessible, accesses.targets());
  if (conversion.Before(21)) {
    absorb(accesses.other, accesses.error_number);
    accesses.error_number = accesses.other;
  }
  if (!conversion.Before(16)) {
    out.push_back({.kind = AttributeKind::kMemory,
                   .form = AttributeForm::kInteger,
                   .integer = EncodeMemory(conversion, accesses)});
    return is_exact;
  }
  // Before LLVM 12, a call that writes nothing is taken to return, and goes if it is not used.
  const bool may_be_removed = will_return || !conversion.Before(12) || conversion.from() < Llvm(12);
  // LLVM 7 infers `readnone` beside attributes that exclude it, and then stops at its verifier.
  const bool may_gain_read_none = conversion.Before(8) && conversion.from() >= Llvm(8);
  return AppendOldEffects(accesses, may_be_removed, may_gain_read_none, out) && is_exact;
}

}  // namespace cfgkit::convert
