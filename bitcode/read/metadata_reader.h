// Reads the metadata of a module or of a body.

#ifndef BITCODE_READ_METADATA_READER_H_
#define BITCODE_READ_METADATA_READER_H_

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "bitcode/read/numbering.h"
#include "bitcode/read/records.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/schema/metadata.h"
#include "cfg/support/storage.h"

namespace cfgkit::read {

// A pool's entries are in the order of the file, so a number needs no table, and a reference to a
// later entry no patching.
class MetadataReader {
 public:
  // What a number of a body stands for when it is no entry of the pool.
  struct Local {
    enum class Kind : uint8_t { kEntry, kValue, kArgList };

    Kind kind = Kind::kEntry;
    uint32_t start = 0;  // A value number, or where the list starts.
    uint32_t size = 0;
  };

  MetadataReader(Records& in, Owner owner, const ValueTable& values)
      : in_(in), owner_(owner), values_(values) {}

  // Starts on an empty pool, whose first entry has the number `first_number`.
  void Start(MetadataPool& pool, uint32_t first_number);
  // Reads the current record as one that takes a number, or as an index, which it ignores.
  void ReadRecord();
  // Reads the block that `in` has entered, which has only such records.
  void ReadBlock();
  // Checks references and wraps values, once every value and entry is known.
  void Finish();

  // The number of the next entry.
  uint32_t count() const { return count_; }
  // The oldest release that writes the records seen.
  LlvmVersion layout_version() const { return layout_version_; }

  // `number` may be that of a later entry. It must be in the pool by the time of `Finish`.
  MetadataId Reference(uint64_t number) { return OptionalReference(PlusOne(number)); }
  // Zero is null.
  MetadataId OptionalReference(uint64_t number_plus_one) {
    return references_.Translate(number_plus_one);
  }

  Local LocalAt(uint64_t number) const {
    const uint64_t index = number - first_local_;
    return index < locals_.size() ? locals_[index] : Local();
  }
  // The metadata numbers of its values.
  std::span<const uint32_t> ArgList(Local list) const {
    return arg_lists_.span().subspan(list.start, list.size);
  }

 private:
  // Turns numbers into ids. A loop works on a copy, which stays in registers.
  struct References {
    // Whether an entry is null, and who owns it, are unpredictable, so nothing branches.
    [[gnu::always_inline]] MetadataId Translate(uint64_t number_plus_one) {
      end = std::max(end, number_plus_one);
      const uint32_t is_own = number_plus_one > first_number;
      return MetadataId::FromBits(static_cast<uint32_t>(number_plus_one) - 1 +
                                  (own_offset & -is_own));
    }

    uint64_t first_number = 0;  // Of the pool.
    uint32_t own_offset = 0;    // From the number of an entry of the pool to the bits of its id.
    uint64_t end = 0;           // Above every number that is referred to.
  };

  // How to read a debug-info record, which the next one nearly always resembles. Finding it for
  // each record would add 5% to the instructions of `cfgtool info` on GoogleTest with debug info.
  struct Shape {
    uint32_t code = 0;
    size_t record_size = SIZE_MAX;
    uint8_t flags = 0;
    const MetadataLayout* layout = nullptr;
    size_t size = 0;  // Without operands that are unknown.
    // A bit for each field before the tail that is such a reference.
    uint32_t optional_references = 0;
    uint32_t plain_references = 0;
  };

  // An entry, or a field of a tuple, that wraps a value which may not have been read yet.
  struct PendingValue {
    static constexpr uint32_t kWholeEntry = UINT32_MAX;

    uint32_t entry;
    uint32_t field;
    uint64_t value_number;
  };

  static uint64_t PlusOne(uint64_t number) { return std::min<uint64_t>(number, kMaxTableSize) + 1; }

  void Dispatch();
  void ReadStrings();
  void ReadValue();
  void ReadArgList();
  void ReadTuple(bool distinct);
  void ReadOldTuple();
  void ReadOldLocalTuple();
  void ReadDebugNode();
  void MoveFractionLast();
  void FindShape();
  template <typename Field>
  void TranslateReferences(std::span<const uint64_t> stored, Field* fields);
  void WidenLastNode(std::span<const uint64_t> stored);
  void AddUnknownNode();
  void AddValue(uint64_t value_number);
  void AddLocal(Local local);
  // Takes the next number for an entry of the pool.
  MetadataPool& NextEntry() {
    if (count_++ != references_.first_number + pool_->size()) [[unlikely]] {
      PadPool();
    }
    return *pool_;
  }
  void PadPool();

  Records& in_;
  Owner owner_;
  const ValueTable& values_;

  MetadataPool* pool_ = nullptr;
  References references_;
  Shape shape_;
  uint32_t count_ = 0;
  LlvmVersion layout_version_ = kOldestLlvm;

  uint32_t first_local_ = 0;  // The number of `locals_[0]`.
  internal::Array<Local> locals_;
  internal::Array<uint32_t> arg_lists_;
  std::vector<PendingValue> pending_values_;
  std::vector<uint64_t> wide_fields_;
  std::vector<uint64_t> moved_fields_;
  std::vector<MetadataId> operands_;
};

}  // namespace cfgkit::read

#endif  // BITCODE_READ_METADATA_READER_H_
