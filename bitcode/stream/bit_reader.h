// Reads little-endian bit fields from memory, a machine word at a time.

#ifndef BITCODE_STREAM_BIT_READER_H_
#define BITCODE_STREAM_BIT_READER_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "bitcode/stream/abbreviation.h"

namespace cfgkit::bitstream {

constexpr uint64_t LowBits(unsigned count) { return (uint64_t{1} << count) - 1; }

// No read can fail: past the end of the bytes there are zeros. A caller therefore reads a whole
// entry and then compares `position()` with its limit once.
class BitReader {
 public:
  // How many bits of `Peek()` are valid, whatever the position within a byte.
  static constexpr unsigned kPeekWidth = 57;
  // Where a VBR that does not fit 64 bits leaves the position: beyond every limit, and so far from
  // both ends of the range that further reads keep it there.
  static constexpr uint64_t kOverflowPosition = uint64_t{1} << 62;

  BitReader() = default;
  explicit BitReader(std::string_view bytes) : bytes_(bytes) {}

  std::string_view bytes() const { return bytes_; }
  uint64_t size() const { return uint64_t{bytes_.size()} * 8; }
  uint64_t position() const { return position_; }
  bool overflowed() const { return position_ >= kOverflowPosition; }

  void Seek(uint64_t position) { position_ = position; }
  void Skip(uint64_t width) { position_ += width; }
  void AlignToWord() { position_ = (position_ + kWordWidth - 1) / kWordWidth * kWordWidth; }

  uint64_t Peek() const {
    if (position_ / 8 + sizeof(uint64_t) <= bytes_.size()) [[likely]] {
      return PeekUnchecked(position_);
    }
    return LoadTail(bytes_, position_ / 8) >> (position_ % 8);
  }
  // For these two, eight bytes must be left.
  [[gnu::always_inline]] uint64_t PeekUnchecked(uint64_t position) const {
    return WordAt(position / 8) >> (position % 8);
  }
  [[gnu::always_inline]] uint64_t WordAt(uint64_t byte) const {
    static_assert(std::endian::native == std::endian::little);
    uint64_t word;
    std::memcpy(&word, bytes_.data() + byte, sizeof(word));
    return word;
  }

  // `width` is at most kPeekWidth.
  uint64_t ReadFixed(unsigned width) {
    const uint64_t value = Peek() & LowBits(width);
    position_ += width;
    return value;
  }

  // `width` is from 2 to kMaxFieldWidth.
  uint64_t ReadVbr(unsigned width) {
    const uint64_t payload = LowBits(width - 1);
    uint64_t chunk = ReadFixed(width);
    uint64_t value = chunk & payload;
    for (unsigned shift = width - 1; chunk > payload; shift += width - 1) {
      if (shift >= 64) [[unlikely]] {
        position_ = kOverflowPosition;
        break;
      }
      chunk = ReadFixed(width);
      value |= (chunk & payload) << shift;
    }
    return value;
  }

 private:
  [[gnu::cold, gnu::noinline]] static uint64_t LoadTail(std::string_view bytes, uint64_t byte) {
    uint64_t word = 0;
    if (byte < bytes.size()) std::memcpy(&word, bytes.data() + byte, bytes.size() - byte);
    return word;
  }

  std::string_view bytes_;
  uint64_t position_ = 0;
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_BIT_READER_H_
