// The buffer that the printer appends to.

#ifndef BITCODE_ASSEMBLY_PRINT_TEXT_BUFFER_H_
#define BITCODE_ASSEMBLY_PRINT_TEXT_BUFFER_H_

#include <algorithm>
#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "cfg/ir/local_names.h"

namespace cfgkit::assembly {

// Past its limit, it forgets its text and notes that it overflowed, so callers need check only
// where they could go on for long.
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
  // The same, which leaves the buffer.
  std::string TakeSince(size_t start);

  [[gnu::always_inline]] TextBuffer& operator<<(std::string_view text) {
    cursor_ = std::copy_n(text.data(), text.size(), Room(text.size()));
    return *this;
  }
  TextBuffer& operator<<(char c) {
    char* out = Room(1);
    *out = c;
    cursor_ = out + 1;
    return *this;
  }
  template <std::integral Integer>
  TextBuffer& operator<<(Integer number) {
    constexpr size_t kMostDigits = 20;
    char* out = Room(kMostDigits);
    cursor_ = std::to_chars(out, out + kMostDigits, number).ptr;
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
  char* Room(size_t bytes) {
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

  friend TextBuffer& operator<<(TextBuffer& out, Separator& separator) {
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
