#include "cfg/ir/attributes.h"

#include "cfg/support/storage.h"

namespace cfgkit {

bool internal::LeavesTypeOut(const Attribute& attribute) {
  const AttributeInfo* info = FindInfo(attribute.kind);
  return info != nullptr && info->form == AttributeForm::kType && !attribute.type;
}

AttributeSetId AttributeTable::AddSet(std::span<const Attribute> attributes) {
  std::vector<Attribute> owned(attributes.begin(), attributes.end());
  for (Attribute& attribute : owned) {
    attribute.bounds = arena_.Copy(attribute.bounds);
    attribute.key = arena_.Copy(attribute.key);
    attribute.value = arena_.Copy(attribute.value);
  }
  sets_.push_back(arena_.Copy<Attribute>(owned));
  return AttributeSetId(set_count() - 1);
}

AttributeListId AttributeTable::AddList(std::span<const SlotAttributes> slots) {
  lists_.push_back(arena_.Copy(slots));
  return AttributeListId(list_count() - 1);
}

AttributeSetId AttributeTable::SetOf(AttributeListId id, AttributeSlot slot) const {
  for (const SlotAttributes& entry : list(id)) {
    if (entry.slot == slot) return entry.set;
  }
  return {};
}

const Attribute* AttributeTable::Find(AttributeListId id, AttributeSlot slot,
                                      AttributeKind kind) const {
  for (const Attribute& attribute : set(SetOf(id, slot))) {
    if (attribute.kind == kind) return &attribute;
  }
  return nullptr;
}

const Attribute* AttributeTable::Find(AttributeListId id, AttributeSlot slot,
                                      std::string_view key) const {
  for (const Attribute& attribute : set(SetOf(id, slot))) {
    if (attribute.kind == AttributeKind::kString && attribute.key == key) return &attribute;
  }
  return nullptr;
}

void AttributeTable::ShrinkToFit() {
  internal::ShrinkToFit(sets_);
  internal::ShrinkToFit(lists_);
}

size_t AttributeTable::HeapBytes() const {
  return arena_.heap_bytes() + sets_.capacity() * sizeof(decltype(sets_)::value_type) +
         lists_.capacity() * sizeof(decltype(lists_)::value_type);
}

}  // namespace cfgkit
