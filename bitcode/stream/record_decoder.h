// Decodes any record, a field at a time. Use it through Cursor, which tries a kernel first.

#ifndef BITCODE_STREAM_RECORD_DECODER_H_
#define BITCODE_STREAM_RECORD_DECODER_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record.h"

namespace cfgkit::bitstream {

// Real abbreviations have fewer than 32 fields.
inline constexpr size_t kMaxAbbreviationFields = 128;
// A literal takes no bits. So that no record expands without bound, an abbreviation may have only
// this many more fields than bits.
inline constexpr size_t kMaxFreeFields = 32;

// What decoders and kernels read from and write to.
struct DecodeState {
  // A kernel reads no further than this beyond a position that it has checked.
  static constexpr size_t kLookaheadBytes = 16;

  DecodeState() { MakeRoom(kMaxAbbreviationFields); }

  // `end` must lie within `bits`.
  void SetLimit(uint64_t end) {
    limit = end;
    kernel_end = std::min(end, bits.size() - std::min<uint64_t>(bits.size(), kLookaheadBytes * 8));
  }
  // For an array of `count` elements, the fields before it and the spare operands after it.
  void MakeRoom(size_t count);

  BitReader bits;
  uint64_t limit = 0;       // No record may end after this position.
  uint64_t kernel_end = 0;  // Before this position, the lookahead lies within the bytes.
  Record record;
  std::vector<uint64_t> operands;
  size_t room = 0;         // The longest array that `operands` can take.
  size_t wanted_room = 0;  // What the last kernel to give up for lack of room needed.
};

// An abbreviation, taken apart. A field of no width has become a literal.
struct RecordDecoder {
  enum class Tail : uint8_t { kNone, kArray, kBlob };

  static RecordDecoder Of(const Abbreviation& abbreviation);
  static RecordDecoder Unabbreviated();

  // Decodes the record whose abbreviation id has just been read. There must be no `fault`. On
  // false, `state.bits` is past `state.limit`, by as much as the record is known to need.
  bool Decode(DecodeState& state) const;

  AbbreviationField code = {};
  std::vector<AbbreviationField> scalars = {};
  Tail tail = Tail::kNone;
  AbbreviationField element = {};
  // Why the format does not allow the abbreviation, which is wrong only once a record uses it.
  std::string fault = {};
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_DECODER_H_
