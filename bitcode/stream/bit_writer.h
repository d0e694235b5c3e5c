// Appends fields of any width to a run of bits.

#ifndef BITCODE_STREAM_BIT_WRITER_H_
#define BITCODE_STREAM_BIT_WRITER_H_

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "bitcode/stream/abbreviation.h"

namespace cfgkit::bitstream {

// It checks nothing: there must be room for what is put, and `kSlackBytes` more. Work on a local
// copy, which stays in registers; the compiler must assume that each store changes any other.
class BitWriter {
 public:
  static constexpr size_t kSlackBytes = sizeof(uint64_t);
  static constexpr unsigned kMaxPutWidth = 56;

  // The byte that the next bit goes into.
  char* next_byte() const { return next_; }
  // For when the bytes up to that one have been copied elsewhere, or bytes have been added.
  void MoveTo(char* next_byte) { next_ = next_byte; }

  // `value` must fit in `width` bits.
  [[gnu::always_inline]] void PutFixed(uint64_t value, unsigned width) {
    Add(value, width);
    Flush();
  }

  // `Add` leaves its bits in a register. Up to kMaxPutWidth may wait there for a `Flush`, which
  // must come before any other call.
  [[gnu::always_inline]] void Add(uint64_t value, unsigned width) {
    pending_ |= value << pending_width_;
    pending_width_ += width;
  }
  [[gnu::always_inline]] void Flush() {
    std::memcpy(next_, &pending_, sizeof(pending_));
    next_ += pending_width_ / 8;
    pending_ >>= pending_width_ & ~7U;
    pending_width_ %= 8;
  }
  // Leaves up to two chunks waiting.
  [[gnu::always_inline]] void AddVbr(uint64_t value, unsigned width) {
    const uint64_t more = uint64_t{1} << (width - 1);
    if (2 * width <= kMaxPutWidth && value < more * more) [[likely]] {
      return Add(LastTwoChunks(value, more), value < more ? width : 2 * width);
    }
    Flush();
    PutLongVbr(value, width);
  }

  // Each character in 7 or 8 bits, which it must fit.
  void PutText(std::string_view text, unsigned width) {
    const size_t step = kMaxPutWidth / width;
    for (; text.size() >= sizeof(uint64_t); text.remove_prefix(step)) {
      uint64_t word = 0;
      std::memcpy(&word, text.data(), sizeof(word));
      if (width == 7) {  // Closes the gaps between bytes, then pairs, and then halves.
        word = (word & 0x007F007F007F007F) | (word & 0x7F007F007F007F00) >> 1;
        word = (word & 0x00003FFF00003FFF) | (word & 0x3FFF00003FFF0000) >> 2;
        word = (word & 0x000000000FFFFFFF) | (word & 0x0FFFFFFF00000000) >> 4;
      }
      PutFixed(word << (64 - kMaxPutWidth) >> (64 - kMaxPutWidth), kMaxPutWidth);
    }
    for (const unsigned char c : text) PutFixed(c, width);
  }

  [[gnu::always_inline]] void PutVbr(uint64_t value, unsigned width) {
    AddVbr(value, width);
    Flush();
  }

  // Pads with zeros to a whole number of words from `start`.
  void AlignToWord(const char* start) {
    PutFixed(0, -(static_cast<unsigned>(next_ - start) * 8 + pending_width_) % kWordWidth);
  }

 private:
  // Whether a number takes one chunk or two, or three or four, is too hard to predict to branch on.
  [[gnu::always_inline]] void PutLongVbr(uint64_t value, unsigned width) {
    const uint64_t more = uint64_t{1} << (width - 1);
    const uint64_t two_chunks = more * more;
    if (4 * width <= kMaxPutWidth && value / two_chunks < two_chunks) {
      const uint64_t high = value / two_chunks;
      const uint64_t low = Spread(value % two_chunks, more) | more | more << width;
      return PutFixed(low | LastTwoChunks(high, more) << 2 * width,
                      high < more ? 3 * width : 4 * width);
    }
    for (; value >= more; value /= more) PutFixed(value % more | more, width);
    PutFixed(value, width);
  }

  // Opens a gap at the bit `more`.
  static uint64_t Spread(uint64_t value, uint64_t more) { return value + (value & -more); }
  static uint64_t LastTwoChunks(uint64_t value, uint64_t more) {
    return Spread(value, more) | static_cast<uint64_t>(value >= more) * more;
  }

  char* next_ = nullptr;
  uint64_t pending_ = 0;  // The bits of the byte at `next_`.
  unsigned pending_width_ = 0;
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_BIT_WRITER_H_
