// Abbreviations compiled for decoding. This is the inner loop of reading; use it through Cursor.

#ifndef BITCODE_STREAM_RECORD_DECODER_H_
#define BITCODE_STREAM_RECORD_DECODER_H_

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record.h"

namespace cfgkit::bitstream {

// Real abbreviations have fewer than 32 fields.
inline constexpr size_t kMaxAbbreviationFields = 128;
// A literal takes no bits. So that no record expands without bound, an abbreviation may have only
// this many more fields than bits.
inline constexpr size_t kMaxFreeFields = 32;

// What a decoder reads from and writes to.
struct DecodeState {
  // `operands` has this much room beyond the elements of any array that it has held.
  static constexpr size_t kSpareOperands = 2 * kMaxAbbreviationFields;
  // A kernel reads no further than this beyond a position that it has checked.
  static constexpr size_t kLookaheadBytes = 128;

  void SetBytes(std::string_view bytes) {
    bits = BitReader(bytes);
    unchecked_end = (bytes.size() - std::min(bytes.size(), kLookaheadBytes)) * uint64_t{8};
  }

  BitReader bits;
  uint64_t unchecked_end = 0;  // Before this position, the lookahead lies within the bytes.
  uint64_t limit = 0;          // No record may end after this position.
  Record record;
  std::vector<uint64_t> operands = std::vector<uint64_t>(2 * kSpareOperands);
};

// A scalar field, as masks over the next bits of the stream.
struct FieldMasks {
  // The masks of a VBR cover at most this many chunks.
  static constexpr unsigned kChunksPerWord = 8;

  static constexpr FieldMasks Vbr(unsigned width) {
    FieldMasks field = {.width = static_cast<uint8_t>(width)};
    const unsigned chunks = std::min(kChunksPerWord, BitReader::kPeekWidth / width);
    for (unsigned chunk = 0; chunk < chunks; ++chunk) {
      const uint64_t bits = LowBits(width - 1) << (chunk * width);
      field.payload |= bits;
      field.continuation |= uint64_t{1} << (chunk * width + width - 1);
      for (unsigned level = 0; level < 3; ++level) {
        if ((chunk >> level & 1) != 0) field.upper_halves[level] |= bits >> chunk % (2U << level);
      }
    }
    return field;
  }

  bool is_vbr() const { return continuation != 0; }

  uint64_t payload = 0;       // The bits that belong to the value.
  uint64_t continuation = 0;  // The top bit of each VBR chunk.
  // Where the upper half of each 2, 4 and 8 chunks lies once the gaps among those are closed.
  std::array<uint64_t, 3> upper_halves = {};
  uint64_t literal = 0;
  uint8_t width = 0;
  bool is_char6 = false;
};

struct RecordDecoder {
  // Decodes the record whose abbreviation id has just been read. On false, `state.bits` is past
  // `state.limit`, by as much as the record is known to need, unless there is a `fault`.
  using Function = bool (*)(const RecordDecoder&, DecodeState&);
  enum class Tail : uint8_t { kNone, kArray, kBlob };

  // Fails if the format does not allow `abbreviation`.
  static absl::StatusOr<RecordDecoder> Compile(const Abbreviation& abbreviation);
  static RecordDecoder Unabbreviated();
  // For an abbreviation that `Compile` refused, which is wrong only once a record uses it.
  static RecordDecoder Refusing(std::string fault);

  // The Function that serves any record.
  static bool DecodeAny(const RecordDecoder& decoder, DecodeState& state);

  Function decode = DecodeAny;
  FieldMasks code;
  std::vector<FieldMasks> scalars;
  Tail tail = Tail::kNone;
  FieldMasks element;
  std::string fault = {};
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_DECODER_H_
