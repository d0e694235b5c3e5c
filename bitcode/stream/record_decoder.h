// Abbreviations compiled for decoding. This is the inner loop of reading; use it through Cursor.

#ifndef BITCODE_STREAM_RECORD_DECODER_H_
#define BITCODE_STREAM_RECORD_DECODER_H_

#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record.h"

namespace cfgkit::bitstream {

// A literal field takes no bits, so this bounds how far a record can expand. Real abbreviations
// have fewer than 32 fields.
inline constexpr size_t kMaxAbbreviationFields = 128;

// How the chunks of a VBR are joined.
enum class VbrMethod : uint8_t {
  kPortable,
  kBitExtract,  // Without branches, by x86's PEXT instruction.
};

// The quickest method that this processor supports.
VbrMethod FastestVbrMethod();

// What a decoder reads from and writes to.
struct DecodeState {
  BitReader bits;
  uint64_t limit = 0;  // No record may end after this position.
  Record record;
  std::vector<uint64_t> values;  // The record's code, then its operands, then spare room.
};

class RecordDecoder {
 public:
  // A scalar field, as masks over the next bits of the stream.
  struct Field {
    uint64_t payload = 0;       // The bits that belong to the value.
    uint64_t continuation = 0;  // The top bit of each VBR chunk; zero for other encodings.
    uint64_t literal = 0;
    uint8_t width = 0;
    bool is_char6 = false;
  };

  static RecordDecoder Unabbreviated(VbrMethod method);
  // Fails if the format does not allow `abbreviation`.
  static absl::StatusOr<RecordDecoder> Compile(const Abbreviation& abbreviation, VbrMethod method);

  // Decodes the record whose abbreviation id has just been read. On false, `state.bits` is past
  // `state.limit`, by at least as much as the record is known to need.
  bool Decode(DecodeState& state) const { return decode_(*this, state); }

 private:
  template <typename Vbr>
  friend struct DecodeLoops;
  using DecodeFunction = bool (*)(const RecordDecoder&, DecodeState&);
  enum class Tail : uint8_t { kNone, kArray, kBlob };

  RecordDecoder() = default;

  DecodeFunction decode_ = nullptr;
  std::vector<Field> scalars_;
  Tail tail_ = Tail::kNone;
  Field element_;
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_DECODER_H_
