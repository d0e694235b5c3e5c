// The typed 32-bit ids that name everything in the model.

#ifndef CFG_IR_IDS_H_
#define CFG_IR_IDS_H_

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/support/check.h"

namespace cfgkit {

// An index into one table. A default id names nothing, and is false.
template <typename Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(uint32_t index) : index_(index) {}

  constexpr uint32_t index() const { return index_; }
  constexpr explicit operator bool() const { return index_ != UINT32_MAX; }
  friend constexpr auto operator<=>(Id, Id) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, Id id) {
    return Hash::combine(std::move(hash), id.index_);
  }

 private:
  uint32_t index_ = UINT32_MAX;
};

// Within a module.
using TypeId = Id<struct TypeTag>;
using GlobalId = Id<struct GlobalTag>;
using ComdatId = Id<struct ComdatTag>;
using StringId = Id<struct StringTag>;
using AttributeSetId = Id<struct AttributeSetTag>;
using AttributeListId = Id<struct AttributeListTag>;
using AttachmentKind = Id<struct AttachmentKindTag>;

// Within a function body. These survive every edit.
using InstId = Id<struct InstTag>;
using BlockId = Id<struct BlockTag>;
using EdgeId = Id<struct EdgeTag>;
using LocationId = Id<struct LocationTag>;

// Constants and metadata live either in the module or in the one body that uses them.
enum class Owner : uint8_t { kModule, kBody };

// Every table that a ValueId or MetadataId indexes has fewer entries than this.
inline constexpr uint32_t kMaxTableSize = (1U << 28) - 1;

// A metadata node, string or wrapped constant. A default id is the null operand.
class MetadataId {
 public:
  constexpr MetadataId() = default;
  constexpr MetadataId(Owner owner, uint32_t index)
      : bits_(owner == Owner::kBody ? index | kBodyBit : index) {}
  static constexpr MetadataId FromBits(uint32_t bits) { return {Owner::kModule, bits}; }

  constexpr Owner owner() const { return (bits_ & kBodyBit) != 0 ? Owner::kBody : Owner::kModule; }
  constexpr uint32_t index() const { return bits_ & ~kBodyBit; }
  constexpr uint32_t bits() const { return bits_; }
  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  friend constexpr auto operator<=>(MetadataId, MetadataId) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, MetadataId id) {
    return Hash::combine(std::move(hash), id.bits_);
  }

 private:
  static constexpr uint32_t kBodyBit = 1U << 28;
  uint32_t bits_ = UINT32_MAX;
};

enum class ValueKind : uint8_t {
  kInst,
  kArgument,
  kGlobal,
  kModuleConstant,
  kBodyConstant,
  kMetadata,  // An operand of type `metadata`.
  kArgList,   // `!DIArgList(...)`, whose values are the last `index()` operands of its user.
  kNone,
};

// Anything that can be an operand: a kind and an index into that kind's table.
class ValueId {
 public:
  constexpr ValueId() = default;
  constexpr ValueId(ValueKind kind, uint32_t index)
      : bits_(static_cast<uint32_t>(kind) << kIndexBits | index) {}
  // Instructions and globals are values, so they convert implicitly. The id must name something.
  constexpr ValueId(InstId inst) : ValueId(ValueKind::kInst, inst.index()) {}
  constexpr ValueId(GlobalId global) : ValueId(ValueKind::kGlobal, global.index()) {}

  static constexpr ValueId Argument(uint32_t position) { return {ValueKind::kArgument, position}; }
  static constexpr ValueId Constant(Owner owner, uint32_t index) {
    return {owner == Owner::kBody ? ValueKind::kBodyConstant : ValueKind::kModuleConstant, index};
  }
  static constexpr ValueId Metadata(MetadataId id) { return {ValueKind::kMetadata, id.bits()}; }
  static constexpr ValueId FromBits(uint32_t bits) { return {ValueKind::kInst, bits}; }

  constexpr ValueKind kind() const { return static_cast<ValueKind>(bits_ >> kIndexBits); }
  constexpr uint32_t index() const { return bits_ & ((1U << kIndexBits) - 1); }
  constexpr uint32_t bits() const { return bits_; }

  constexpr bool is_inst() const { return kind() == ValueKind::kInst; }
  constexpr bool is_argument() const { return kind() == ValueKind::kArgument; }
  constexpr bool is_global() const { return kind() == ValueKind::kGlobal; }
  // An entry of a constant pool; a global is not one.
  constexpr bool is_constant() const {
    return kind() == ValueKind::kModuleConstant || kind() == ValueKind::kBodyConstant;
  }
  constexpr bool is_metadata() const { return kind() == ValueKind::kMetadata; }

  // Each of these names nothing if the value is of another kind.
  constexpr InstId inst() const { return is_inst() ? InstId(index()) : InstId(); }
  constexpr GlobalId global() const { return is_global() ? GlobalId(index()) : GlobalId(); }
  constexpr MetadataId metadata() const {
    return is_metadata() ? MetadataId::FromBits(index()) : MetadataId();
  }

  constexpr explicit operator bool() const { return bits_ != UINT32_MAX; }
  friend constexpr auto operator<=>(ValueId, ValueId) = default;

  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, ValueId id) {
    return Hash::combine(std::move(hash), id.bits_);
  }

 private:
  static constexpr int kIndexBits = 29;
  uint32_t bits_ = UINT32_MAX;
};

// A dense side table with one entry for each id.
template <typename Key, typename T>
class IdMap {
 public:
  IdMap() = default;
  explicit IdMap(size_t size, const T& value = T()) : entries_(size, value) {}

  // Sets every entry, reusing the memory.
  void Assign(size_t size, const T& value = T()) { entries_.assign(size, value); }
  // Makes room for ids that were created since, and keeps the other entries.
  void Grow(size_t size, const T& value = T()) {
    if (size > entries_.size()) entries_.resize(size, value);
  }

  size_t size() const { return entries_.size(); }
  decltype(auto) operator[](Key key) { return entries_[IndexOf(key)]; }
  decltype(auto) operator[](Key key) const { return entries_[IndexOf(key)]; }

 private:
  uint32_t IndexOf(Key key) const {
    CFGKIT_CHECK(key.index() < size(), "the IdMap has no entry for this id");
    return key.index();
  }

  std::vector<T> entries_;
};

// Every id below a count, for a range-based `for`.
template <typename Key>
class IdRange {
 public:
  struct Iterator {
    uint32_t index;
    Key operator*() const { return Key(index); }
    void operator++() { ++index; }
    bool operator==(const Iterator&) const = default;
  };

  explicit IdRange(uint32_t size) : size_(size) {}
  Iterator begin() const { return {0}; }
  Iterator end() const { return {size_}; }

 private:
  uint32_t size_;
};

}  // namespace cfgkit

#endif  // CFG_IR_IDS_H_
