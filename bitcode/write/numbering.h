// The numbers by which records name types, attributes, values, blocks and metadata.

#ifndef BITCODE_WRITE_NUMBERING_H_
#define BITCODE_WRITE_NUMBERING_H_

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "cfg/ir/module.h"

namespace cfgkit::write {

inline constexpr uint32_t kUnnumbered = UINT32_MAX;

// Shared by all threads, and changed only while none is encoding.
struct ModuleNumbering {
  // `addresses_may_be_lost` says whether a block that a constant of the module names may be gone.
  ModuleNumbering(const Module& module, bool addresses_may_be_lost);

  // Gives the next numbers to those that have none, and to their parts.
  void AddTypes(const TypeTable& table, std::span<const TypeId> used);

  uint32_t operator[](TypeId type) const { return types[type]; }
  // Zero for none.
  uint32_t operator[](AttributeListId list) const { return attribute_lists[list.index() + 1]; }

  // The release whose layouts are written.
  LlvmVersion version;

  // A type follows its parts, but for an identified struct that contains itself.
  std::vector<TypeId> type_order;
  IdMap<TypeId, uint32_t> types;  // It ends with one more that is unnumbered.
  // One for none, and then by id. `AttributeWriter` fills it.
  std::vector<uint32_t> attribute_lists;

  // The position of each block whose address is taken, by function and label. A block that is gone
  // has no entry: its address is the integer 1.
  std::map<std::pair<GlobalId, uint32_t>, uint32_t> addressed_blocks;
  bool has_lost_blocks = false;
  // The index of that integer among the module's constants, or just past them; or kUnnumbered.
  uint32_t index_of_one = kUnnumbered;

  // Globals and then constants, each in the order of their ids.
  uint32_t value_count = 0;
};

// One thread's way to the numbers of types. It notes a type that has none yet.
class TypeNumbers {
 public:
  explicit TypeNumbers(const ModuleNumbering& numbering) : numbers_(numbering.types) {}

  uint32_t operator[](TypeId type) {
    const uint32_t number = numbers_[TypeId(std::min<size_t>(type.index(), numbers_.size() - 1))];
    seen_ |= number;
    return number;
  }
  // Whether there was such a type since the last call.
  bool TakeLack() { return std::exchange(seen_, 0) == kUnnumbered; }

 private:
  const IdMap<TypeId, uint32_t>& numbers_;
  uint32_t seen_ = 0;  // The bits of all answers.
};

// Values: the module's, then a body's arguments, constants and results.
class ValueNumbers {
 public:
  ValueNumbers(const Module& module, const ModuleNumbering& numbering);

  // Every instruction is then unnumbered. Returns the number after the body's constants.
  uint32_t StartBody(const Body& body, uint32_t argument_count);
  void Set(InstId inst, uint32_t number) { results_[inst.index()] = number; }

  // Which kind an operand has is too hard to predict to branch on.
  uint32_t operator[](ValueId value) const {
    const uint32_t inst_mask = -static_cast<uint32_t>(value.is_inst());
    return (results_[value.index() & inst_mask] & inst_mask) |
           ((firsts_[static_cast<int>(value.kind())] + value.index()) & ~inst_mask);
  }

 private:
  uint32_t& first(ValueKind kind) { return firsts_[static_cast<int>(kind)]; }

  std::array<uint32_t, static_cast<int>(ValueKind::kNone) + 1> firsts_ = {};
  std::vector<uint32_t> results_ = {kUnnumbered};
};

// Metadata: the module's entries, then a body's. Of each, strings come first and
// wrapped constants next, because a reader cannot refer ahead to those.
class MetadataNumbers {
 public:
  // `used` has a flag for each of the module's entries, or is empty if all get a number.
  MetadataNumbers(const Module& module, std::span<const uint8_t> used);

  // Numbers all of a body's entries, in place of the last body's.
  void StartBody(const Body& body);

  // The indices of the latest pool's entries, in order of number.
  std::span<const uint32_t> order() const { return order_; }
  // The number after theirs.
  uint32_t end() const { return end_; }

  uint32_t operator[](MetadataId id) { return OrNull(id) - 1; }
  // The number plus one, or zero for null. Who owns an entry is too hard to predict to branch on.
  uint32_t OrNull(MetadataId id) {
    const uint32_t slot = id.bits() + 1;
    const uint32_t body_mask = -static_cast<uint32_t>(slot > kFirstOfBody);
    const uint32_t index = slot + ((module_size_ - kFirstOfBody) & body_mask);
    asked_[index] = true;
    return numbers_[index];
  }
  // For each of the module's entries, whether its number has been asked for.
  std::span<const uint8_t> asked() const { return std::span(asked_).subspan(1, module_size_); }

 private:
  static constexpr uint32_t kFirstOfBody = MetadataId(Owner::kBody, 0).bits();

  // `used` is empty if all are.
  void Add(const MetadataPool& pool, std::span<const uint8_t> used);

  std::vector<uint32_t> numbers_ = {0};  // For null, the module's pool, and a body's.
  std::vector<uint8_t> asked_;           // Likewise.
  std::vector<uint32_t> order_;
  uint32_t module_size_;
  uint32_t module_end_ = 0;
  uint32_t end_ = 0;
};

// The position of each block in the layout.
void NumberBlocks(const Body& body, IdMap<BlockId, uint32_t>& positions);

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_NUMBERING_H_
