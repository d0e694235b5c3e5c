// Decodes VBRs a machine word at a time.
//
// The length of a VBR is unpredictable, so a loop over its chunks mispredicts. Here the clear
// continuation bits of a word, its "stops", give the lengths, and all the continuation bits are
// squeezed out at once.

#ifndef BITCODE_STREAM_VBR_WORDS_H_
#define BITCODE_STREAM_VBR_WORDS_H_

#include <algorithm>
#include <array>
#include <cstdint>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record_kernels.h"

namespace cfgkit::bitstream {

// The masks of a VBR cover at most this many chunks.
inline constexpr unsigned kChunksPerWord = 8;

// By the width of a chunk.
inline constexpr auto kVbrMasks = [] {
  std::array<FieldMasks, kMaxFieldWidth + 1> masks = {};
  for (unsigned width = 2; width <= kMaxFieldWidth; ++width) {
    FieldMasks& field = masks[width];
    const unsigned chunks = std::min(kChunksPerWord, BitReader::kPeekWidth / width);
    for (unsigned chunk = 0; chunk < chunks; ++chunk) {
      const uint64_t bits = LowBits(width - 1) << (chunk * width);
      field.payload |= bits;
      field.continuation |= uint64_t{1} << (chunk * width + width - 1);
      for (unsigned level = 0; level < 3; ++level) {
        if ((chunk >> level & 1) != 0) field.upper_halves[level] |= bits >> chunk % (2U << level);
      }
    }
  }
  return masks;
}();

#ifdef __x86_64__
// The intrinsic would tie every caller, whatever its `kHasPext`, to a target with BMI2.
[[gnu::always_inline]] inline uint64_t Pext(uint64_t word, uint64_t mask) {
  asm("pextq %2, %1, %0" : "=r"(word) : "r"(word), "r"(mask));
  return word;
}
#endif

// Gathers the payload bits of `word` that `mask` selects, which must be whole chunks from the
// lowest up. Without PEXT, the gaps are closed within pairs of chunks, then fours, then eights.
template <bool kHasPext>
[[gnu::always_inline]] inline uint64_t Squeeze(uint64_t word, uint64_t mask,
                                               const FieldMasks& field) {
#ifdef __x86_64__
  if constexpr (kHasPext) return Pext(word, field.payload & mask);
#endif
  word &= field.payload & mask;
  word -= word >> 1 & field.upper_halves[0];
  word -= 3 * (word >> 2 & field.upper_halves[1]);
  const uint64_t upper = word >> 4 & field.upper_halves[2];
  return (word ^ upper << 4) | upper;
}

// The VBR of unabbreviated records, and of nearly every array.
inline constexpr FieldMasks kOperandMasks = kVbrMasks[kOperandVbr];

// Where the operands lie in a group of kChunks chunks, for one pattern of stops. A group may begin
// and end in the middle of an operand.
struct alignas(32) OperandGroup {
  static constexpr unsigned kChunks = kChunksPerWord;
  static constexpr unsigned kWidth = kChunks * kOperandVbr;
  static constexpr unsigned kChunkBits = kOperandVbr - 1;

  template <bool kHasPext>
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

// By the continuation bits of the chunks.
inline constexpr auto kOperandGroups = [] {
  std::array<OperandGroup, 1U << OperandGroup::kChunks> groups = {};
  for (unsigned pattern = 0; pattern < groups.size(); ++pattern) {
    OperandGroup& group = groups[pattern];
    for (unsigned chunk = 0; chunk < OperandGroup::kChunks; ++chunk) {
      const unsigned end = (chunk + 1) * OperandGroup::kChunkBits;
      if (group.count == 0) group.head_bits = end;
      if ((pattern >> chunk & 1) != 0) continue;
      group.left[group.count] = 64 - end;
      group.right[group.count] = 64 - end + group.tail_start;
      group.end[group.count++] = (chunk + 1) * kOperandVbr;
      group.tail_start = end;
    }
  }
  return groups;
}();

template <bool kHasPext>
[[gnu::always_inline]] inline const OperandGroup& OperandGroup::Of(uint64_t word) {
#ifdef __x86_64__
  if constexpr (kHasPext) return kOperandGroups[Pext(word, kOperandMasks.continuation)];
#endif
  // One multiplication brings the continuation bits of four chunks together, in bits 20 to 23.
  constexpr uint32_t kTops = 0x820820;
  constexpr uint32_t kGather = 0x8421;
  const uint32_t low = (word & kTops) * kGather;
  const uint32_t high = (word >> kWidth / 2 & kTops) * kGather;
  return kOperandGroups[(low >> 20 & 0x0F) | (high >> 16 & 0xF0)];
}

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_VBR_WORDS_H_
