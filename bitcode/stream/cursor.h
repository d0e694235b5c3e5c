// A pull cursor over the blocks, abbreviations and records of a bitstream. It knows no IR.
//
//   Cursor cursor(bytes);
//   for (Entry entry = cursor.Next(); entry != Entry::kEnd; entry = cursor.Next()) {
//     if (entry == Entry::kEnterBlock && !Wanted(cursor.block().id)) cursor.SkipBlock();
//     if (entry == Entry::kRecord) Use(cursor.block().id, cursor.record());
//   }
//   return cursor.status();

#ifndef BITCODE_STREAM_CURSOR_H_
#define BITCODE_STREAM_CURSOR_H_

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/record.h"
#include "bitcode/stream/record_decoder.h"
#include "bitcode/stream/record_kernels.h"

namespace cfgkit {

// Fills a prefix of the buffer with the next bytes of a stream and returns how many; 0 at the end.
using ByteSource = std::function<absl::StatusOr<size_t>(std::span<char> buffer)>;

// What a cursor has just read.
enum class Entry : uint8_t {
  kRecord,
  kEnterBlock,
  kEndBlock,
  kAbbreviation,
  kEnd,  // The end of the stream, or an error: see `Cursor::status()`.
};

// Where a block lies. Offsets count bits from the start of the stream.
struct BlockExtent {
  uint32_t id = 0;
  uint32_t id_width = 0;   // Of the abbreviation id that starts each entry.
  uint64_t begin_bit = 0;  // The first entry, just after the block's header.
  uint64_t end_bit = 0;
};

class Cursor {
 public:
  // Limits, far above what any known writer needs.
  static constexpr size_t kMaxDepth = 64;
  static constexpr size_t kMaxAbbreviationsPerBlock = 1024;
  static constexpr size_t kMaxBlockInfoTargets = 1024;
  static constexpr size_t kMaxStreamedEntryBytes = size_t{1} << 30;

  // Reads `bytes`, which start with a four-byte magic number and outlive the cursor. Zero padding
  // and repeats of the magic number between top-level blocks are passed over.
  explicit Cursor(std::string_view bytes);
  // Likewise for a pipe. Memory use follows the largest record, not the length of the stream.
  explicit Cursor(ByteSource source);

  Cursor(Cursor&&) noexcept;
  Cursor& operator=(Cursor&&) noexcept;
  ~Cursor();

  // Reads one entry. After kEnterBlock, the following entries are those inside the block.
  [[gnu::always_inline]] Entry Next() {
    state_.record.blob = {};
    return NextByKernel(state_.record.operands) ? Entry::kRecord : NextWithCare();
  }
  // The two halves of `Next`, for a loop that keeps the operands in registers. The first reads a
  // record of a usual shape, but gives `record()` only its code. If it fails, the second must
  // follow.
  [[gnu::always_inline]] bool NextByKernel(std::span<const uint64_t>& operands) {
    entry_start_ = state_.bits.position();
    if (entry_start_ >= state_.kernel_end) [[unlikely]] {
      return false;
    }
    const uint64_t word = state_.bits.PeekUnchecked(entry_start_);
    const uint64_t index = (word & id_mask_) - bitstream::kUnabbreviatedId;
    return __builtin_expect(index < chains_.size(), true) &&
           chains_[index].Decode(state_, word, id_width_, operands);
  }
  Entry NextWithCare();

  // Leaves the innermost open block without decoding the rest of it, and without a kEndBlock entry.
  // A failure shows in `status()` and as kEnd from `Next()`.
  void SkipBlock();
  // For skipping many blocks in a row, where each header is a cache miss that waits for the last.
  // Asks for the bytes that follow the position.
  void Prefetch();

  // For a cursor over memory: forgets the open blocks and any error, and continues at the top-level
  // block whose header is `offset` bytes into the stream.
  void SeekTopLevel(size_t offset);

  // For a cursor over memory: forgets the open blocks and any error, and enters `block`, which
  // `block()` gave earlier. After that block's kEndBlock comes kEnd, and `Fail` names its start.
  void Revisit(const BlockExtent& block);

  // For a cursor over memory: another one, with the BLOCKINFO abbreviations seen so far, on which
  // any thread may call `Revisit`.
  Cursor Fork() const;

  // For a record that makes no sense to the caller: ends the stream with an error at the latest
  // entry, unless it has one already. Returns kEnd.
  [[gnu::cold]] Entry Fail(std::string_view cause,
                           absl::StatusCode code = absl::StatusCode::kInvalidArgument);

  // After kRecord. Operands and a streamed blob are valid until the cursor moves.
  const Record& record() const { return state_.record; }
  // After kAbbreviation.
  const Abbreviation& abbreviation() const { return abbreviation_; }
  // The innermost open block; `depth()` must not be 0.
  const BlockExtent& block() const { return scopes_.back().extent; }
  size_t depth() const { return scopes_.size(); }

  // The first four bytes, least significant first. Valid once `Next()` has been called.
  uint32_t magic() const { return magic_; }
  // Where the latest entry began, and where the next one will.
  uint64_t entry_bit() const { return window_bit_ + entry_start_; }
  uint64_t next_bit() const { return window_bit_ + state_.bits.position(); }
  // How much of the stream has arrived: all of it, for a cursor over memory.
  uint64_t known_bits() const { return window_bit_ + state_.bits.size(); }

  // The first error, which gives its cause and place.
  const absl::Status& status() const { return status_; }

 private:
  struct Decoder {
    bitstream::RecordDecoder general;
    std::vector<bitstream::KernelStep> steps;
  };
  // Those of a block by abbreviation id, from kUnabbreviatedId up.
  struct Decoders {
    void Add(bitstream::RecordDecoder decoder);
    void Inherit(const Decoders& from);

    std::vector<const bitstream::RecordDecoder*> general;
    std::vector<bitstream::KernelChain> chains;
    std::vector<std::unique_ptr<const Decoder>> owned;
  };
  // What each kind of block starts with.
  struct BlockInfo {
    BlockInfo();
    const Decoders& Find(uint64_t block) const;
    Decoders& Describe(uint64_t block);

    Decoders plain;
    std::map<uint64_t, Decoders> described;
    // Spares the map for every block of LLVM's: 0.6% of the instructions of `cfgtool info` on
    // GoogleTest at -O0.
    std::array<const Decoders*, 32> by_low_id;
  };

  struct Scope {
    BlockExtent extent;
    const Decoders* decoders;
    std::unique_ptr<Decoders> own_decoders;  // Once the block defines an abbreviation.
    // Keeps the inherited decoders alive once a later BLOCKINFO block has begun.
    std::shared_ptr<const BlockInfo> replaced_block_info;
  };

  Cursor(std::string_view bytes, std::shared_ptr<const BlockInfo> block_info);
  Decoders* DecodersToExtend();

  // Each of these reads one entry, or returns kEnd and sets no error if it ran past the limit.
  Entry ReadEntry();
  Entry ReadTopLevelEntry();
  Entry ReadBlockHeader();
  Entry ReadBlockEnd();
  Entry ReadAbbreviation();
  Entry ReadRecord(uint64_t id);

  void PushScope(const BlockExtent& extent);
  void StartBlockInfo();
  void PopScope();
  void EnterScope();
  void Reset(uint64_t position);
  bool overran() const { return state_.bits.position() > state_.limit; }
  bool Refill(uint64_t needed_end);
  [[gnu::cold]] Entry FailOverrun(uint64_t needed_end);
  [[gnu::cold]] Entry FailWithNumber(const char* before, uint64_t number, const char* after = "");

  bitstream::DecodeState state_;
  uint64_t entry_start_ = 0;
  uint64_t id_width_ = 0;
  uint64_t id_mask_ = 0;
  // Those of the current block. Empty where records need more care.
  std::span<const bitstream::KernelChain> chains_;

  std::vector<Scope> scopes_;
  std::shared_ptr<const BlockInfo> block_info_;
  std::shared_ptr<BlockInfo> new_block_info_;  // While a BLOCKINFO block is open.
  Decoders* block_info_target_ = nullptr;
  Abbreviation abbreviation_;

  // A pipe is read through a window; positions in `state_` are relative to its start.
  ByteSource source_;
  std::vector<char> window_;
  uint64_t window_bit_ = 0;

  uint64_t prefetched_bytes_ = 0;
  uint32_t magic_ = 0;
  std::optional<BlockExtent> revisited_;
  absl::Status status_;
};

}  // namespace cfgkit

#endif  // BITCODE_STREAM_CURSOR_H_
