// Decodes VBRs a machine word at a time.
//
// The length of a VBR is unpredictable, so a loop over its chunks mispredicts. Here the clear
// continuation bits of a word, its "stops", give the lengths, and all the continuation bits are
// squeezed out at once.

#ifndef BITCODE_STREAM_VBR_WORDS_H_
#define BITCODE_STREAM_VBR_WORDS_H_

#include <array>
#include <cstdint>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/record_decoder.h"

namespace cfgkit::bitstream {

// Gathers the payload bits of `word` that `mask` selects, which must be whole chunks from the
// lowest up. Without PEXT, the gaps are closed within pairs of chunks, then fours, then eights.
template <bool kHasPext>
[[gnu::always_inline]] inline uint64_t Squeeze(uint64_t word, uint64_t mask,
                                               const FieldMasks& field) {
#ifdef __x86_64__
  if constexpr (kHasPext) {
    // The intrinsic would tie every caller, whatever its `kHasPext`, to a target with BMI2.
    asm("pextq %2, %1, %0" : "=r"(word) : "r"(word), "r"(field.payload & mask));
    return word;
  }
#endif
  word &= field.payload & mask;
  word -= word >> 1 & field.upper_halves[0];
  word -= 3 * (word >> 2 & field.upper_halves[1]);
  const uint64_t upper = word >> 4 & field.upper_halves[2];
  return (word ^ upper << 4) | upper;
}

// The VBR of unabbreviated records, and of nearly every array.
inline constexpr FieldMasks kOperandMasks = FieldMasks::Vbr(kOperandVbr);

// Where the operands lie in a group of kChunks chunks, for one pattern of stops. A group may begin
// and end in the middle of an operand.
struct alignas(32) OperandGroup {
  static constexpr unsigned kChunks = FieldMasks::kChunksPerWord;
  static constexpr unsigned kWidth = kChunks * kOperandVbr;
  static constexpr unsigned kChunkBits = kOperandVbr - 1;

  static const OperandGroup& Of(uint64_t word);

  // Shifting the squeezed group left and then right leaves one operand.
  std::array<uint8_t, kChunks> left;
  std::array<uint8_t, kChunks> right;
  std::array<uint8_t, kChunks> end;  // Of each operand, in bits of the stream.
  uint8_t count;                     // How many operands end in the group.
  // In squeezed bits: the length of the first operand's part, and where the unfinished one starts.
  uint8_t head_bits;
  uint8_t tail_start;
};

inline constexpr auto kOperandGroups = [] {
  std::array<OperandGroup, 1U << OperandGroup::kChunks> groups = {};
  for (unsigned stops = 0; stops < groups.size(); ++stops) {
    OperandGroup& group = groups[stops];
    for (unsigned chunk = 0; chunk < OperandGroup::kChunks; ++chunk) {
      const unsigned end = (chunk + 1) * OperandGroup::kChunkBits;
      if (group.count == 0) group.head_bits = end;
      if ((stops >> chunk & 1) == 0) continue;
      group.left[group.count] = 64 - end;
      group.right[group.count] = 64 - end + group.tail_start;
      group.end[group.count++] = (chunk + 1) * kOperandVbr;
      group.tail_start = end;
    }
  }
  return groups;
}();

[[gnu::always_inline]] inline const OperandGroup& OperandGroup::Of(uint64_t word) {
  // One multiplication brings the stops of four chunks together, in bits 20 to 23.
  constexpr uint32_t kStops = 0x820820;
  constexpr uint32_t kGather = 0x8421;
  const uint32_t low = (~word & kStops) * kGather;
  const uint32_t high = (~word >> kWidth / 2 & kStops) * kGather;
  return kOperandGroups[(low >> 20 & 0x0F) | (high >> 16 & 0xF0)];
}

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_VBR_WORDS_H_
