// The attributes of functions, calls and global variables.

#ifndef CFG_IR_ATTRIBUTES_H_
#define CFG_IR_ATTRIBUTES_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/schema/attributes.h"
#include "cfg/support/arena.h"

namespace cfgkit {

// One attribute, in the form that the file gave it.
struct Attribute {
  AttributeKind kind = AttributeKind::kString;
  AttributeForm form = AttributeForm::kFlag;
  TypeId type = {};      // kType. None where an old file leaves it to the pointee.
  uint64_t integer = 0;  // kInteger: the number as bitcode packs it. Ranges: the bit width.
  // Ranges: a lower and an upper bound for each, in as many words as the bit width needs, low word
  // first. A bound of up to 64 bits is sign-extended.
  std::span<const uint64_t> bounds = {};
  std::string_view key = {};  // kString.
  std::string_view value = {};
};

namespace internal {
// Whether it is of a kind that names a type, and leaves that to the pointee.
bool LeavesTypeOut(const Attribute& attribute);
}  // namespace internal

// What a set of attributes applies to. The numbers are those of bitcode.
enum class AttributeSlot : uint32_t { kResult = 0, kFunction = UINT32_MAX };
constexpr AttributeSlot ParameterSlot(uint32_t position) {
  return static_cast<AttributeSlot>(position + 1);
}

struct SlotAttributes {
  AttributeSlot slot;
  AttributeSetId set;
};

// Sets, and lists that give a set to each slot. Neither is deduplicated. An id that names nothing
// stands for an empty set or list.
class AttributeTable {
 public:
  // Both copy all that their argument refers to.
  AttributeSetId AddSet(std::span<const Attribute> attributes);
  AttributeListId AddList(std::span<const SlotAttributes> slots);

  uint32_t set_count() const { return static_cast<uint32_t>(sets_.size()); }
  uint32_t list_count() const { return static_cast<uint32_t>(lists_.size()); }

  std::span<const Attribute> set(AttributeSetId id) const {
    return id ? sets_[id.index()] : std::span<const Attribute>();
  }
  std::span<const SlotAttributes> list(AttributeListId id) const {
    return id ? lists_[id.index()] : std::span<const SlotAttributes>();
  }
  AttributeSetId SetOf(AttributeListId id, AttributeSlot slot) const;

  // Null if the slot lacks the attribute.
  const Attribute* Find(AttributeListId id, AttributeSlot slot, AttributeKind kind) const;
  const Attribute* Find(AttributeListId id, AttributeSlot slot, std::string_view key) const;

  void ShrinkToFit();
  size_t HeapBytes() const;

 private:
  internal::Arena arena_;
  std::vector<std::span<const Attribute>> sets_;
  std::vector<std::span<const SlotAttributes>> lists_;
};

}  // namespace cfgkit

#endif  // CFG_IR_ATTRIBUTES_H_
