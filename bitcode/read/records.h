// Hands out the operands of one record after another, checked against the module's numbering.

#ifndef BITCODE_READ_RECORDS_H_
#define BITCODE_READ_RECORDS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/read/numbering.h"
#include "bitcode/read/reader.h"
#include "bitcode/read/warnings.h"
#include "bitcode/record_layouts.h"
#include "bitcode/stream/cursor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"

// A step of a loop over records, whose `Operands` then stay in registers. With a plain `inline`,
// `cfgtool info` takes 21% more instructions on PostgreSQL.
#define CFGKIT_STEP [[gnu::always_inline]] inline

namespace cfgkit::read {

class Records;

// The operands that are left of a record. Failure is sticky, so that readers need not check each
// step: the first fault ends the stream, and a function that fails returns a value that is harmless
// to use.
class Operands {
 public:
  size_t remaining() const { return end_ - next_; }
  bool at_end() const { return next_ == end_; }
  uint64_t Peek() const { return at_end() ? 0 : *next_; }

  uint64_t Take();
  // Zero if the record has ended: operands that later releases added are optional.
  uint64_t TakeOptional() { return at_end() ? 0 : *next_++; }
  std::span<const uint64_t> TakeRest() { return {std::exchange(next_, end_), end_}; }
  std::span<const uint64_t> Take(uint64_t count);
  TypeId TakeType();

  Records& records() const { return *records_; }

 private:
  friend class Records;

  Operands(Records* records, const uint64_t* next, const uint64_t* end)
      : records_(records), next_(next), end_(end) {}

  Records* records_;
  const uint64_t* next_;
  const uint64_t* end_;
};

// A stream of records, with the operands of the current one. `status()` keeps the first fault.
class Records : public Operands {
 public:
  Records(Cursor cursor, const Numbering& numbering, const ReadLimits& limits, Warnings& warnings)
      : Operands(this, nullptr, nullptr),
        cursor_(std::move(cursor)),
        numbering_(numbering),
        limits_(limits),
        warnings_(warnings) {}
  Records(const Records&) = delete;
  Records& operator=(const Records&) = delete;

  // Another stream over the same bytes, on which any thread may revisit a block.
  Records Fork() const { return {cursor_.Fork(), numbering_, limits_, warnings_}; }

  Cursor& cursor() { return cursor_; }
  const Numbering& numbering() const { return numbering_; }
  const ReadLimits& limits() const { return limits_; }
  bool ok() const { return cursor_.status().ok(); }
  const absl::Status& status() const { return cursor_.status(); }

  // Moves to the next record of the current block, and returns false at its end or after a fault.
  // Calls `read_block(id)` inside each nested block on the way, to read or skip it.
  template <typename ReadBlock>
  [[gnu::always_inline]] bool Next(ReadBlock read_block) {
    for (;;) {
      const Entry entry = cursor_.Next();
      if (entry == Entry::kRecord) [[likely]] {
        next_ = cursor_.record().operands.data();
        end_ = next_ + cursor_.record().operands.size();
        return true;
      }
      if (entry == Entry::kEnterBlock) {
        read_block(cursor_.block().id);
      } else if (entry != Entry::kAbbreviation) {
        return false;
      }
    }
  }
  [[gnu::always_inline]] bool Next() {
    return Next([this](uint32_t /*id*/) { SkipUnknownBlock(); });
  }

  // Calls `read()` inside a block that was skipped earlier, and then carries on from here.
  template <typename Read>
  void Detour(const BlockExtent& block, Read read) {
    if (!ok()) return;
    Cursor main = std::exchange(cursor_, cursor_.Fork());
    cursor_.Revisit(block);
    read();
    if (ok()) cursor_ = std::move(main);
  }

  // ---- The current record ----

  uint32_t code() const { return cursor_.record().code; }
  std::string_view blob() const { return cursor_.record().blob; }
  // A copy to take from instead, which the compiler can keep in registers.
  Operands operands() { return {this, next_, end_}; }
  Operands From(std::span<const uint64_t> operands) {
    return {this, operands.data(), operands.data() + operands.size()};
  }
  // These are what is left of the record from now on.
  void SetOperands(std::span<const uint64_t> operands) {
    next_ = operands.data();
    end_ = next_ + operands.size();
  }
  // The rest of the record, or its blob. The text lasts until the next call of either function.
  std::string_view TakeText();
  // `characters` are operands of the current record.
  std::string_view AsText(std::span<const uint64_t> characters);

  // `value`, if it is below `bound`; else a fault that names `what`, and zero.
  uint32_t Below(uint64_t value, uint64_t bound, const char* what) {
    return value < bound ? static_cast<uint32_t>(value) : FailRange(what, value);
  }
  template <typename Enum>
  Enum AsEnum(uint64_t value, Enum last, const char* what) {
    const bool known = value <= static_cast<uint64_t>(last);
    return static_cast<Enum>(known ? value : FailUnknown(what, value));
  }
  Alignment AsAlignment(uint64_t value) {
    constexpr uint64_t kBound = static_cast<uint64_t>(Alignment::kLargest) + 1;
    return static_cast<Alignment>(Below(value, kBound, "alignment"));
  }
  uint32_t AsAddressSpace(uint64_t value) { return Below(value, 1U << 24, "address space"); }
  // Zero stands for no attributes.
  AttributeListId AsAttributes(uint64_t value) {
    const uint64_t bound = uint64_t{numbering_.attribute_list_count} + 1;
    return AttributeListId(Below(value, bound, "attribute list") - 1);
  }
  AttachmentKind TakeAttachmentKind() {
    const uint64_t number = Take();
    const std::vector<AttachmentKind>& kinds = numbering_.attachment_kinds;
    if (number < kinds.size() && kinds[number]) return kinds[number];
    return AttachmentKind(FailRange("attachment kind", number));
  }

  // How many more entries the current block has room for.
  uint64_t EntriesLeft() const {
    return (cursor_.block().end_bit - cursor_.next_bit()) / cursor_.block().id_width;
  }

  // ---- Faults and warnings ----

  [[gnu::cold]] void Fail(std::string_view cause);
  [[gnu::cold]] uint32_t FailRange(const char* what, uint64_t value);
  // For what a newer LLVM may have added, where reading on would be a guess.
  [[gnu::cold]] uint32_t FailUnknown(const char* what, uint64_t value);
  [[gnu::cold]] void FailLimit(const char* what, uint64_t limit);
  void CheckBulk(Bulk bulk, uint32_t max_parts) {
    if (bulk.depth > limits_.max_nesting) FailLimit("the depth of nesting", limits_.max_nesting);
    if (bulk.parts > max_parts) FailLimit("the number of nested parts", max_parts);
  }

  void Warn(const std::string& message) { warnings_.Add(message); }
  // Adds `what`, which the model lacks, to `omissions()`. Outside a body, it also warns.
  [[gnu::cold]] void Omit(const std::string& what);
  [[gnu::cold]] void SkipUnknownBlock();
  [[gnu::cold]] void SkipUnknownRecord();
  void SkipUnknownOperands() { SkipUnknownOperands(operands()); }
  void SkipUnknownOperands(Operands left) {
    if (!left.at_end()) OmitOperands();
  }
  std::vector<std::string>& omissions() { return omissions_; }
  // The omissions from now on are those of one body, until `FinishBody` hands them over.
  void StartBody() { in_body_ = true; }
  void FinishBody(GlobalId function) {
    if (!omissions_.empty()) warnings_.SetOmissions(function, std::exchange(omissions_, {}));
  }

 private:
  friend class Operands;

  [[gnu::cold]] uint64_t FailTooShort();
  [[gnu::cold]] void OmitOperands();
  std::string CurrentRecordName() const;

  Cursor cursor_;
  const Numbering& numbering_;
  const ReadLimits& limits_;
  Warnings& warnings_;
  std::string text_;
  std::vector<std::string> omissions_;
  bool in_body_ = false;
};

CFGKIT_STEP uint64_t Operands::Take() { return at_end() ? records_->FailTooShort() : *next_++; }

CFGKIT_STEP std::span<const uint64_t> Operands::Take(uint64_t count) {
  if (count > remaining()) count = records_->FailTooShort();
  return {std::exchange(next_, next_ + count), count};
}

CFGKIT_STEP TypeId Operands::TakeType() {
  const internal::Array<TypeId>& types = records_->numbering().types;
  const uint64_t number = Take();
  if (number < types.size()) [[likely]] {
    return types[number];
  }
  records_->FailRange("type", number);
  return kVoidType;
}

constexpr bool HasBit(uint64_t bits, int position) { return (bits >> position & 1) != 0; }

using layout::DecodeSigned;

}  // namespace cfgkit::read

#endif  // BITCODE_READ_RECORDS_H_
