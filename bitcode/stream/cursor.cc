#include "bitcode/stream/cursor.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/codes.h"
#include "bitcode/stream/record_decoder.h"
#include "bitcode/stream/record_kernels.h"

namespace cfgkit {
namespace {

using bitstream::BitReader;
using bitstream::kWordWidth;
using bitstream::RecordDecoder;

constexpr size_t kReadSize = size_t{64} << 10;

AbbreviationField ReadField(BitReader& bits) {
  if (bits.ReadFixed(1) != 0) {
    return AbbreviationField::Literal(bits.ReadVbr(bitstream::kLiteralVbr));
  }
  // The stream has no encoding 0, so it must not pass for kLiteral.
  constexpr uint64_t kUnknownEncoding = bitstream::LowBits(bitstream::kEncodingWidth);
  const uint64_t encoding = bits.ReadFixed(bitstream::kEncodingWidth);
  AbbreviationField field = {
      static_cast<AbbreviationField::Encoding>(encoding == 0 ? kUnknownEncoding : encoding)};
  if (field.has_width()) field.value = bits.ReadVbr(bitstream::kFieldWidthVbr);
  return field;
}

bool HasUnknownEncoding(AbbreviationField field) {
  return field.encoding > AbbreviationField::Encoding::kBlob;
}

}  // namespace

void Cursor::Decoders::Add(RecordDecoder decoder) {
  std::vector<bitstream::KernelStep> steps = PlanKernels(decoder);
  owned.push_back(std::make_unique<Decoder>(Decoder{std::move(decoder), std::move(steps)}));
  general.push_back(&owned.back()->general);
  chains.emplace_back(owned.back()->general, owned.back()->steps);
}

void Cursor::Decoders::Inherit(const Decoders& from) {
  general = from.general;
  chains = from.chains;
}

Cursor::BlockInfo::BlockInfo() {
  plain.Add(RecordDecoder::Unabbreviated());
  by_low_id.fill(&plain);
}

inline const Cursor::Decoders& Cursor::BlockInfo::Find(uint64_t block) const {
  if (block < by_low_id.size()) return *by_low_id[block];
  const auto found = described.find(block);
  return found == described.end() ? plain : found->second;
}

Cursor::Decoders& Cursor::BlockInfo::Describe(uint64_t block) {
  Decoders& decoders = described[block];
  if (decoders.general.empty()) decoders.Inherit(plain);
  if (block < by_low_id.size() && block != block_id::kBlockInfo) by_low_id[block] = &decoders;
  return decoders;
}

Cursor::Cursor(std::string_view bytes) : Cursor(bytes, std::make_shared<BlockInfo>()) {}

Cursor::Cursor(std::string_view bytes, std::shared_ptr<const BlockInfo> block_info)
    : block_info_(std::move(block_info)) {
  state_.bits = BitReader(bytes);
  EnterScope();
}

Cursor::Cursor(ByteSource source) : Cursor(std::string_view()) { source_ = std::move(source); }

Cursor::Cursor(Cursor&&) noexcept = default;
Cursor& Cursor::operator=(Cursor&&) noexcept = default;
Cursor::~Cursor() = default;

Cursor Cursor::Fork() const {
  Cursor fork(state_.bits.bytes(), block_info_);
  fork.magic_ = magic_;
  return fork;
}

void Cursor::SeekTopLevel(size_t offset) {
  Reset(0);
  magic_ = static_cast<uint32_t>(state_.bits.ReadFixed(kWordWidth));
  state_.bits.Seek(uint64_t{offset} * 8);
  revisited_.reset();
  EnterScope();
}

void Cursor::Revisit(const BlockExtent& block) {
  Reset(block.begin_bit);
  PushScope(block);
  revisited_ = block;
}

void Cursor::Reset(uint64_t position) {
  status_ = absl::OkStatus();
  scopes_.clear();
  state_.bits.Seek(position);
  entry_start_ = position;
}

void Cursor::SkipBlock() {
  if (!status_.ok() || scopes_.empty()) return;
  if (block().id == block_id::kBlockInfo) {  // Later blocks cannot be read without it.
    while (!scopes_.empty() && block().id == block_id::kBlockInfo && Next() != Entry::kEnd) {
    }
    return;
  }
  while (block().end_bit > known_bits()) {
    entry_start_ = state_.bits.size();
    if (!Refill(entry_start_ + 1)) {
      FailOverrun(block().end_bit - window_bit_);
      return;
    }
  }
  state_.bits.Seek(block().end_bit - window_bit_);
  PopScope();
}

void Cursor::Prefetch() {
  // Passing PostgreSQL's 13,000 bodies from cold takes 1.65 ms with none, 0.42 with 1 KB, and 0.24
  // with 4 or 8.
  constexpr uint64_t kAheadBytes = 4096;
  constexpr uint64_t kLineBytes = 64;
  const std::string_view bytes = state_.bits.bytes();
  const uint64_t here = state_.bits.position() / 8;
  const uint64_t end = std::min<uint64_t>(here + kAheadBytes, bytes.size());
  uint64_t next = std::max(here, prefetched_bytes_);
  for (; next < end; next += kLineBytes) __builtin_prefetch(bytes.data() + next);
  prefetched_bytes_ = next;
}

// An entry that runs off the window of a pipe is read again from its start once more has arrived.
Entry Cursor::NextWithCare() {
  if (state_.wanted_room > state_.room) [[unlikely]] {
    state_.MakeRoom(state_.wanted_room);
    state_.record.blob = {};
    if (NextByKernel(state_.record.operands)) return Entry::kRecord;
  }
  while (status_.ok()) {
    state_.bits.Seek(entry_start_);
    const Entry entry = ReadEntry();
    if (entry != Entry::kEnd || !overran() || !status_.ok()) return entry;
    if (state_.bits.overflowed()) return Fail("a number has more than 64 bits");
    const uint64_t needed_bits = state_.bits.position() - entry_start_;
    const bool leaves_block = !scopes_.empty() && next_bit() > block().end_bit;
    if (leaves_block || !Refill(state_.bits.position())) {
      return FailOverrun(entry_start_ + needed_bits);
    }
  }
  return Entry::kEnd;
}

inline Entry Cursor::ReadEntry() {
  if (scopes_.empty()) return revisited_ ? Entry::kEnd : ReadTopLevelEntry();
  const uint64_t id = state_.bits.ReadFixed(id_width_);
  if (overran()) return Entry::kEnd;
  switch (id) {
    case bitstream::kEndBlockId:
      return ReadBlockEnd();
    case bitstream::kEnterBlockId:
      return ReadBlockHeader();
    case bitstream::kDefineAbbreviationId:
      return ReadAbbreviation();
    default:
      return ReadRecord(id);
  }
}

Entry Cursor::ReadTopLevelEntry() {
  BitReader& bits = state_.bits;
  for (;; entry_start_ = bits.position()) {
    const auto word = static_cast<uint32_t>(bits.ReadFixed(kWordWidth));
    if (overran()) return Entry::kEnd;
    if (entry_bit() == 0) magic_ = word;
    if (word != 0 && word != magic_) break;
  }
  bits.Seek(entry_start_);
  if (bits.ReadFixed(id_width_) != bitstream::kEnterBlockId) return Fail("expected a block");
  return ReadBlockHeader();
}

Entry Cursor::ReadBlockHeader() {
  BitReader& bits = state_.bits;
  const uint64_t id = bits.ReadVbr(bitstream::kBlockIdVbr);
  const uint64_t id_width = bits.ReadVbr(bitstream::kIdWidthVbr);
  bits.AlignToWord();
  const uint64_t words = bits.ReadFixed(kWordWidth);
  if (overran()) return Entry::kEnd;
  const uint64_t end_bit = next_bit() + words * kWordWidth;
  if (id > UINT32_MAX) return Fail("a block id has more than 32 bits");
  if (id_width < bitstream::kTopLevelIdWidth || id_width > bitstream::kMaxFieldWidth) {
    return FailWithNumber("a block has abbreviation ids of ", id_width, " bits");
  }
  if (!scopes_.empty()) {
    if (end_bit > block().end_bit) return Fail("a block is longer than the one that holds it");
    if (block().id == block_id::kBlockInfo) return Fail("BLOCKINFO holds a block");
  }
  if (depth() == kMaxDepth) {
    return FailWithNumber("blocks nest deeper than the limit of ", kMaxDepth);
  }
  PushScope({static_cast<uint32_t>(id), static_cast<uint32_t>(id_width), next_bit(), end_bit});
  return Entry::kEnterBlock;
}

inline Entry Cursor::ReadBlockEnd() {
  state_.bits.AlignToWord();
  if (overran()) return Entry::kEnd;
  if (next_bit() != block().end_bit) return Fail("the block ends before its stated length");
  if (block().id == block_id::kBlockInfo) {
    block_info_ = std::move(new_block_info_);
  }
  PopScope();
  return Entry::kEndBlock;
}

Entry Cursor::ReadAbbreviation() {
  const uint64_t field_count = state_.bits.ReadVbr(bitstream::kFieldCountVbr);
  if (overran()) return Entry::kEnd;
  if (field_count > bitstream::kMaxAbbreviationFields) {
    return FailWithNumber("an abbreviation has more fields than the limit of ",
                          bitstream::kMaxAbbreviationFields);
  }
  abbreviation_.resize(field_count);
  for (AbbreviationField& field : abbreviation_) field = ReadField(state_.bits);
  if (overran()) return Entry::kEnd;
  // Nothing says how long such a field is, so what follows cannot be found.
  if (std::ranges::any_of(abbreviation_, HasUnknownEncoding)) {
    return Fail("a field of an abbreviation has an unknown encoding");
  }

  Decoders* const decoders = DecodersToExtend();
  if (decoders == nullptr) return Fail("an abbreviation serves no block");
  if (decoders->general.size() > kMaxAbbreviationsPerBlock) {
    return FailWithNumber("a block has more abbreviations than the limit of ",
                          kMaxAbbreviationsPerBlock);
  }
  decoders->Add(RecordDecoder::Of(abbreviation_));
  EnterScope();
  return Entry::kAbbreviation;
}

Cursor::Decoders* Cursor::DecodersToExtend() {
  Scope& scope = scopes_.back();
  if (scope.extent.id == block_id::kBlockInfo) return block_info_target_;
  if (scope.own_decoders == nullptr) {
    scope.own_decoders = std::make_unique<Decoders>();
    scope.own_decoders->Inherit(*scope.decoders);
    scope.decoders = scope.own_decoders.get();
  }
  return scope.own_decoders.get();
}

Entry Cursor::ReadRecord(uint64_t id) {
  const std::vector<const RecordDecoder*>& decoders = scopes_.back().decoders->general;
  const uint64_t index = id - bitstream::kUnabbreviatedId;
  if (index >= decoders.size()) return FailWithNumber("abbreviation ", id, " is not defined");
  const RecordDecoder& decoder = *decoders[index];
  if (!decoder.fault.empty()) {
    return Fail(absl::StrCat("a record uses abbreviation ", id, ", in which ", decoder.fault));
  }
  if (!decoder.Decode(state_)) return Entry::kEnd;
  if (block().id == block_id::kBlockInfo && record().code == block_info_code::kSetBlockId) {
    if (record().operands.empty()) return Fail("SET_BLOCK_ID names no block");
    block_info_target_ = &new_block_info_->Describe(record().operands[0]);
    if (new_block_info_->described.size() > kMaxBlockInfoTargets) {
      return FailWithNumber("BLOCKINFO describes more blocks than the limit of ",
                            kMaxBlockInfoTargets);
    }
  }
  return Entry::kRecord;
}

inline void Cursor::PushScope(const BlockExtent& extent) {
  Scope& scope = scopes_.emplace_back();
  scope.extent = extent;
  scope.decoders = &block_info_->Find(extent.id);
  if (extent.id == block_id::kBlockInfo) [[unlikely]] {
    StartBlockInfo();
  }
  EnterScope();
}

void Cursor::StartBlockInfo() {
  new_block_info_ = std::make_shared<BlockInfo>();
  block_info_target_ = nullptr;
  for (Scope& scope : scopes_) {
    if (scope.replaced_block_info == nullptr) scope.replaced_block_info = block_info_;
  }
}

inline void Cursor::PopScope() {
  scopes_.pop_back();
  EnterScope();
}

// Derives what `Next()` consults from the innermost scope and the window.
inline void Cursor::EnterScope() {
  if (scopes_.empty()) {
    id_width_ = bitstream::kTopLevelIdWidth;
    state_.SetLimit(state_.bits.size());
    chains_ = {};
    return;
  }
  const Scope& scope = scopes_.back();
  id_width_ = scope.extent.id_width;
  id_mask_ = bitstream::LowBits(id_width_);
  state_.SetLimit(std::min(state_.bits.size(), scope.extent.end_bit - window_bit_));
  chains_ = scope.decoders->chains;
  if (scope.extent.id == block_id::kBlockInfo) chains_ = {};
}

// Drops the window's words before the current entry, and reads on until the window holds the bits
// before `needed_end`. Returns whether it gained any.
bool Cursor::Refill(uint64_t needed_end) {
  if (!source_) return false;
  const uint64_t dropped_bits = entry_start_ / kWordWidth * kWordWidth;
  const uint64_t needed_bytes = (needed_end - dropped_bits + 7) / 8;
  if (needed_bytes > kMaxStreamedEntryBytes) {
    FailWithNumber("a record is longer than the limit of ", kMaxStreamedEntryBytes, " bytes");
    return false;
  }
  window_.erase(window_.begin(), window_.begin() + static_cast<ptrdiff_t>(dropped_bits / 8));
  window_bit_ += dropped_bits;
  entry_start_ -= dropped_bits;

  // Doubling keeps the work of reading a long record again and again linear.
  const size_t kept = window_.size();
  const size_t wanted = std::max<size_t>(needed_bytes, 2 * kept);
  size_t filled = kept;
  while (source_ && filled < wanted) {
    if (filled == window_.size()) window_.resize(filled + kReadSize);
    const absl::StatusOr<size_t> count = source_(std::span(window_).subspan(filled));
    status_.Update(count.status());
    filled += count.value_or(0);
    if (count.value_or(0) == 0) source_ = nullptr;
  }
  window_.resize(filled);
  state_.bits = BitReader({window_.data(), window_.size()});
  EnterScope();
  if (!status_.ok()) chains_ = {};
  return status_.ok() && filled > kept;
}

Entry Cursor::FailOverrun(uint64_t needed_end) {
  if (!scopes_.empty() && window_bit_ + needed_end > block().end_bit) {
    return Fail("an entry runs past the end of its block");
  }
  // Less than a word after the last block is padding.
  if (scopes_.empty() && entry_bit() > 0 && entry_start_ + kWordWidth > state_.bits.size()) {
    state_.bits.Seek(entry_start_);
    return Entry::kEnd;
  }
  return Fail("the bitcode is truncated");
}

Entry Cursor::FailWithNumber(const char* before, uint64_t number, const char* after) {
  return Fail(absl::StrCat(before, number, after));
}

Entry Cursor::Fail(std::string_view cause, absl::StatusCode code) {
  if (!status_.ok()) return Entry::kEnd;
  if (scopes_.empty() && revisited_) Revisit(*revisited_);
  const std::string place = scopes_.empty() ? "at the top level" : "in " + BlockName(block().id);
  status_ = absl::Status(
      code, absl::StrCat(std::string(cause), " (", place, ", at bit ", entry_bit(), ")"));
  chains_ = {};
  return Entry::kEnd;
}

}  // namespace cfgkit
