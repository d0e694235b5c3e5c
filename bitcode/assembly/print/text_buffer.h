// The buffer that the printer appends to.

#ifndef BITCODE_ASSEMBLY_PRINT_TEXT_BUFFER_H_
#define BITCODE_ASSEMBLY_PRINT_TEXT_BUFFER_H_

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

#include "cfg/ir/local_names.h"

namespace cfgkit::assembly {

// A text that is printed often. A short one is copied in one step, with no branch on its length.
// In printing GoogleTest with debug info, that saves 0.8% of the instructions and 3% of the
// mispredicted branches, as cachegrind simulates them.
class Snippet {
 public:
  Snippet() = default;
  explicit Snippet(std::string_view text);

  bool empty() const { return size_ == 0; }

 private:
  friend class TextBuffer;

  static constexpr size_t kShortBytes = 32;

  std::array<char, kShortBytes> short_ = {};
  std::unique_ptr<char[]> long_;  // Null if the text is short.
  size_t size_ = 0;
};

// Past its limit, it forgets its text and notes that it overflowed, so callers need check only
// where they could go on for long. Forcing the appends inline saves 4.6% of the instructions that
// `cfgtool dump` runs on GoogleTest with debug info.
class TextBuffer {
 public:
  // Empties the buffer, and keeps its memory.
  void Reset(size_t limit);
  void RaiseLimit(size_t bytes) { limit_ += std::min(bytes, SIZE_MAX - limit_); }
  bool overflowed() const { return overflowed_; }

  size_t size() const { return cursor_ - storage_.get(); }
  // All that was added since the buffer had that size.
  std::string_view Since(size_t start) const {
    return std::string_view(storage_.get(), size()).substr(std::min(start, size()));
  }
  std::string_view text() const { return Since(0); }
  // As `Since`, and removes that text from the buffer.
  std::string TakeSince(size_t start);

  [[gnu::always_inline]] TextBuffer& operator<<(std::string_view text) {
    cursor_ = std::copy_n(text.data(), text.size(), Room(text.size()));
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(const Snippet& text) {
    if (text.long_ != nullptr) return *this << std::string_view(text.long_.get(), text.size_);
    char* out = Room(Snippet::kShortBytes);
    std::memcpy(out, text.short_.data(), Snippet::kShortBytes);
    cursor_ = out + text.size_;
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator<<(char c) {
    char* out = Room(1);
    *out = c;
    cursor_ = out + 1;
    return *this;
  }
  template <std::integral Integer>
  TextBuffer& operator<<(Integer number) {
    constexpr size_t kMostDigits = 20;
    char* out = Room(kMostDigits);
    cursor_ = static_cast<uint64_t>(number) < kSmallBound
                  ? WriteSmall(static_cast<uint32_t>(number), out)
                  : std::to_chars(out, out + kMostDigits, number).ptr;
    return *this;
  }

  // The low `digits` digits, in capitals.
  void Hex(uint64_t number, int digits);
  void Quoted(std::string_view text);
  // Without a sigil.
  TextBuffer& operator<<(const Name& name) {
    if (name.text.empty()) return *this << name.number;
    Identifier(name.text);
    return *this;
  }
  // In quotes if need be.
  void Identifier(std::string_view text);

 private:
  static constexpr uint64_t kSmallBound = 100'000'000;

  // Works out all eight digits at once, in lanes of one word, and then shifts out leading zeros.
  // It runs as many instructions as `std::to_chars`, but printing GoogleTest with debug info has
  // 10% fewer mispredicted branches, as cachegrind simulates them.
  static char* WriteSmall(uint32_t number, char* out) {
    const uint64_t fours = number / 10000 | uint64_t{number % 10000} << 32;
    const uint64_t hundreds = (fours * 10486 >> 20) & 0x0000'007F'0000'007F;  // Each over 100.
    const uint64_t twos = hundreds | (fours - hundreds * 100) << 16;
    const uint64_t tens = (twos * 103 >> 10) & 0x000F'000F'000F'000F;  // Each over 10.
    const uint64_t digits = tens | (twos - tens * 10) << 8;
    const int zeros = std::countr_zero(digits | uint64_t{1} << 56) / 8;
    const uint64_t text = (digits | 0x3030'3030'3030'3030) >> (8 * zeros);
    std::memcpy(out, &text, sizeof(text));
    return out + sizeof(text) - zeros;
  }

  [[gnu::always_inline]] char* Room(size_t bytes) {
    if (static_cast<size_t>(end_ - cursor_) < bytes) [[unlikely]] {
      MakeRoom(bytes);
    }
    return cursor_;
  }
  void MakeRoom(size_t bytes);

  std::unique_ptr<char[]> storage_;
  size_t capacity_ = 0;
  char* cursor_ = nullptr;
  char* end_ = nullptr;  // Of the storage, or where the limit is.
  size_t limit_ = 0;
  bool overflowed_ = false;
};

// Prints nothing the first time, and its text from then on.
class Separator {
 public:
  explicit Separator(std::string_view text = ", ") : text_(text) {}

  [[gnu::always_inline]] friend TextBuffer& operator<<(TextBuffer& out, Separator& separator) {
    if (separator.used_) out << separator.text_;
    separator.used_ = true;
    return out;
  }
  bool used() const { return used_; }

 private:
  std::string_view text_;
  bool used_ = false;
};

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_TEXT_BUFFER_H_
