// Bounds-checked access to the fixed-width fields of a container's headers.

#ifndef BITCODE_CONTAINER_FIELDS_H_
#define BITCODE_CONTAINER_FIELDS_H_

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string_view>

namespace cfgkit::container {

// An integer's place in a file. One of no width stands for none.
struct Slot {
  uint64_t position = 0;
  uint8_t width = 0;
};

// An integer's place in a header.
struct Field {
  // Its place if the header starts at `header`.
  constexpr Slot In(uint64_t header) const { return {header + offset, width}; }

  uint8_t offset;
  uint8_t width;  // In bytes, at most 8.
};

// A range of bytes with a byte order. Whatever lies outside the range reads as zero or as empty, so
// callers check extents once, with `Holds`, and a missed check cannot read out of bounds.
class Fields {
 public:
  explicit Fields(std::string_view bytes, std::endian order = std::endian::little)
      : bytes_(bytes), order_(order) {}

  uint64_t size() const { return bytes_.size(); }
  std::string_view bytes() const { return bytes_; }

  // Whether `count` entries of `entry_size` bytes, which is not 0, fit at `offset`.
  bool Holds(uint64_t offset, uint64_t entry_size, uint64_t count = 1) const {
    return offset <= size() && count <= (size() - offset) / entry_size;
  }

  // As much of the given range as exists.
  Fields At(uint64_t offset, uint64_t length = UINT64_MAX) const {
    return Fields(bytes_.substr(std::min(offset, size()), std::min(length, size())), order_);
  }

  uint64_t operator[](Field field) const {
    if (!Holds(field.offset, 1, field.width)) return 0;
    uint64_t value = 0;
    for (int i = 0; i < field.width; ++i) {
      const int index = order_ == std::endian::big ? i : field.width - 1 - i;
      value = value << 8 | static_cast<uint8_t>(bytes_[field.offset + index]);
    }
    return value;
  }

  uint64_t operator[](Slot slot) const { return At(slot.position)[Field{0, slot.width}]; }

  // The text at `offset`, up to a NUL or `max_length` bytes.
  std::string_view Text(uint64_t offset, uint64_t max_length) const {
    const std::string_view text = At(offset, max_length).bytes();
    return text.substr(0, text.find('\0'));
  }

 private:
  std::string_view bytes_;
  std::endian order_;
};

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_FIELDS_H_
