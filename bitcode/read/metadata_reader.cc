#include "bitcode/read/metadata_reader.h"

#include <algorithm>
#include <bit>

#include "absl/strings/str_cat.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/codes.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/metadata.h"

namespace cfgkit::read {
namespace {

using internal::kMaxArgListSize;

}  // namespace

void MetadataReader::Start(MetadataPool& pool, uint32_t first_number) {
  pool_ = &pool;
  references_ = {first_number, MetadataId(owner_, 0).bits() - first_number};
  count_ = first_number;
  locals_.Clear();
  arg_lists_.Clear();
  pending_values_.clear();
}

CFGKIT_STEP void MetadataReader::Dispatch() {
  if (in_.remaining() > MetadataPool::kMaxFields && in_.code() != metadata_code::kIndex) {
    return in_.FailLimit("the length of a metadata record", MetadataPool::kMaxFields);
  }
  switch (in_.code()) {
    case metadata_code::kStringOld:
      NextEntry().AddString(in_.TakeText());
      return;
    case metadata_code::kStrings:
      return ReadStrings();
    case metadata_code::kValue:
      return ReadValue();
    case metadata_code::kArgList:
      return ReadArgList();
    case metadata_code::kNode:
      return ReadTuple(/*distinct=*/false);
    case metadata_code::kDistinctNode:
      return ReadTuple(/*distinct=*/true);
    case metadata_code::kNodeOld:
      return ReadOldTuple();
    case metadata_code::kFunctionNodeOld:
      return ReadOldLocalTuple();
    case metadata_code::kIndexOffset:
    case metadata_code::kIndex:
      return;
    default:
      return ReadDebugNode();
  }
}

void MetadataReader::ReadRecord() { Dispatch(); }

void MetadataReader::ReadBlock() {
  while (in_.Next()) Dispatch();
}

// The blob is a bitstream of lengths, and from `offset` on the characters.
void MetadataReader::ReadStrings() {
  layout_version_ = std::max(layout_version_, Llvm(3, 9));
  const uint64_t count = in_.Take();
  const uint32_t offset = in_.Below(in_.Take(), in_.blob().size() + 1, "string offset");
  bitstream::BitReader lengths(in_.blob().substr(0, offset));
  std::string_view characters = in_.blob().substr(offset);
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t length = lengths.ReadVbr(bitstream::kOperandVbr);
    if (lengths.position() > lengths.size() || length > characters.size()) {
      return in_.Fail("metadata strings run past their blob");
    }
    NextEntry().AddBorrowedString(characters.substr(0, length));
    characters.remove_prefix(length);
  }
}

void MetadataReader::ReadValue() {
  in_.TakeType();
  AddValue(in_.Take());
}

void MetadataReader::AddValue(uint64_t value_number) {
  const ValueId value = value_number < values_.size() ? values_[value_number].id : ValueId();
  if (value.is_constant() || value.is_global()) {
    NextEntry().AddValue(value);
  } else if (owner_ == Owner::kBody) {
    AddLocal({Local::Kind::kValue, in_.Below(value_number, kMaxTableSize, "value")});
  } else {
    const MetadataId entry = NextEntry().AddValue(value);
    pending_values_.push_back({entry.index(), PendingValue::kWholeEntry, value_number});
  }
}

void MetadataReader::ReadArgList() {
  if (owner_ == Owner::kModule) {
    // Only a body can use one, but LLVM 13 may list those of constants here as well.
    NextEntry().AddTuple({});
    return;
  }
  if (in_.remaining() > kMaxArgListSize) {
    return in_.FailLimit("the length of a DIArgList", kMaxArgListSize);
  }
  const uint32_t start = arg_lists_.size();
  for (const uint64_t number : in_.TakeRest()) {
    arg_lists_.Push(in_.Below(number, count_, "metadata"));
  }
  AddLocal({Local::Kind::kArgList, start, arg_lists_.size() - start});
}

void MetadataReader::ReadTuple(bool distinct) {
  layout_version_ = std::max(layout_version_, Llvm(3, 6));
  uint32_t* field = NextEntry().AddBlankNode(MetadataKind::kTuple, distinct, in_.remaining());
  References references = references_;
  for (const uint64_t operand : in_.TakeRest()) *field++ = references.Translate(operand).bits();
  references_.end = references.end;
}

// Before LLVM 3.6, an operand was a type and a value, and a wrapped value had no number.
void MetadataReader::ReadOldTuple() {
  operands_.clear();
  while (!in_.at_end()) {
    const TypeId type = in_.TakeType();
    const uint64_t number = in_.Take();
    if (type != kMetadataType && type != kVoidType) {
      pending_values_.push_back({static_cast<uint32_t>(count_ - references_.first_number),
                                 static_cast<uint32_t>(operands_.size()), number});
    }
    operands_.push_back(type == kMetadataType ? Reference(number) : MetadataId());
  }
  NextEntry().AddTuple(operands_);
}

// `!{i32 %x}` is how old files wrap a local value. A tuple of several is empty to every release
// that can read our output.
void MetadataReader::ReadOldLocalTuple() {
  if (in_.remaining() == 2) {
    const TypeId type = in_.TakeType();
    if (type != kMetadataType && type != kVoidType) return AddValue(in_.Take());
  }
  NextEntry().AddTuple({});
}

template <typename Field>
CFGKIT_STEP void MetadataReader::TranslateReferences(std::span<const uint64_t> stored,
                                                     Field* fields) {
  References references = references_;
  for (uint64_t left = shape_.optional_references; left != 0; left &= left - 1) {
    const unsigned position = std::countr_zero(left);
    fields[position] = references.Translate(stored[position]).bits();
  }
  for (uint64_t left = shape_.plain_references; left != 0; left &= left - 1) {
    const unsigned position = std::countr_zero(left);
    fields[position] = references.Translate(PlusOne(stored[position])).bits();
  }
  if (shape_.layout->tail == LayoutTail::kReferences) {
    for (size_t position = shape_.layout->full_size; position < stored.size(); ++position) {
      fields[position] = references.Translate(stored[position]).bits();
    }
  }
  references_.end = references.end;
}

void MetadataReader::ReadDebugNode() {
  if (in_.code() == metadata_code::kFixedPointType) [[unlikely]] {
    MoveFractionLast();
  }
  if (in_.code() != shape_.code || in_.remaining() != shape_.record_size ||
      static_cast<uint8_t>(in_.Peek()) != shape_.flags) {
    FindShape();
  }
  if (shape_.layout == nullptr) return AddUnknownNode();
  const std::span<const uint64_t> stored = in_.Take(shape_.size);
  in_.SkipUnknownOperands();

  const bool distinct = (stored[0] & kDistinctBit) != 0;
  uint32_t* const fields = NextEntry().AddBlankNode(shape_.layout->kind, distinct, stored.size());
  uint32_t* out = fields;
  uint64_t all_bits = 0;
  // Unrolling saves 1% of the instructions of `cfgtool info` on GoogleTest with debug info.
#pragma GCC unroll 4
  for (const uint64_t field : stored) {
    *out++ = field;
    all_bits |= field;
  }
  if (all_bits > UINT32_MAX) [[unlikely]] {
    return WidenLastNode(stored);
  }
  TranslateReferences(stored, fields);
}

[[gnu::noinline]] void MetadataReader::FindShape() {
  const auto kind = static_cast<MetadataKind>(std::min<uint32_t>(in_.code(), UINT8_MAX));
  const MetadataLayout* layout = FindLayout(kind, in_.remaining(), in_.Peek());
  shape_ = {in_.code(), in_.remaining(), static_cast<uint8_t>(in_.Peek()), layout, in_.remaining()};
  if (layout == nullptr) return;
  layout_version_ = std::max({layout_version_, layout->since, Llvm(3, 6)});
  const size_t fixed = std::min<size_t>(shape_.size, layout->full_size);
  if (layout->tail == LayoutTail::kNone) shape_.size = fixed;
  const uint32_t references = layout->references & bitstream::LowBits(fixed);
  shape_.optional_references = references & ~layout->plain_references;
  shape_.plain_references = references & layout->plain_references;
}

// Its narrow fields stay in the pool, unused.
[[gnu::noinline]] void MetadataReader::WidenLastNode(std::span<const uint64_t> stored) {
  wide_fields_.assign(stored.begin(), stored.end());
  TranslateReferences(stored, wide_fields_.data());
  const uint32_t narrow = pool_->size() - 1;
  pool_->AddNode(shape_.layout->kind, (*pool_)[narrow].distinct(), wide_fields_);
  pool_->MoveLastTo(narrow);
}

// See `kMovedFieldsBit`.
[[gnu::noinline]] void MetadataReader::MoveFractionLast() {
  const std::span<const uint64_t> stored = in_.TakeRest();
  moved_fields_.assign(stored.begin(), stored.end());
  const size_t start = LayoutIn(MetadataKind::kFixedPointType, Llvm(21))->full_size;
  size_t end = start;
  for (int number = 0; number < 2 && end < stored.size(); ++number) end += 1 + (stored[end] >> 32);
  if (!stored.empty()) moved_fields_[0] &= ~uint64_t{kMovedFieldsBit};
  if (end + kMovedFieldCount <= stored.size()) {
    const auto fields = std::span(moved_fields_).first(end + kMovedFieldCount).subspan(start);
    std::ranges::rotate(fields, fields.end() - kMovedFieldCount);
    moved_fields_[0] |= kMovedFieldsBit;
    in_.SetOperands(stored.subspan(end + kMovedFieldCount));
    in_.SkipUnknownOperands();
    moved_fields_.resize(end + kMovedFieldCount);
  }
  in_.SetOperands(moved_fields_);
}

[[gnu::cold]] void MetadataReader::AddUnknownNode() {
  const uint64_t code = in_.code();
  in_.Omit(absl::StrCat("a metadata node of unknown kind or layout, ",
                        RecordName(block_id::kMetadata, in_.code())));
  NextEntry().AddNode(MetadataKind::kUnknown, /*distinct=*/false, {&code, 1});
}

void MetadataReader::AddLocal(Local local) {
  if (locals_.empty()) first_local_ = count_;
  locals_.Resize(count_++ - first_local_);
  locals_.Push(local);
}

// Locals nearly always come last. Where they do not, empty tuples keep their places.
void MetadataReader::PadPool() {
  while (references_.first_number + pool_->size() + 1 < count_) pool_->AddTuple({});
}

void MetadataReader::Finish() {
  if (count_ + pending_values_.size() >= kMaxTableSize) {
    in_.FailLimit("the number of metadata entries", kMaxTableSize);
  }
  if (references_.end > references_.first_number + pool_->size()) {
    in_.FailRange("metadata", references_.end - 1);
  }
  for (const auto& [entry, field, number] : pending_values_) {
    const ValueId value = number < values_.size() ? values_[number].id : ValueId();
    if (!value.is_constant() && !value.is_global()) {
      return in_.Fail(absl::StrCat("metadata holds value ", number, ", which is not a constant"));
    }
    if (field == PendingValue::kWholeEntry) {
      pool_->SetValue(entry, value);
    } else {
      pool_->SetReference(entry, field, pool_->AddValue(value));
    }
  }
}

}  // namespace cfgkit::read
