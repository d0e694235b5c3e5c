#include "bitcode/assembly/print/text_buffer.h"

#include <utility>

namespace cfgkit::assembly {

Snippet::Snippet(std::string_view text) : size_(text.size()) {
  if (size_ > kShortBytes) long_ = std::make_unique_for_overwrite<char[]>(size_);
  text.copy(long_ != nullptr ? long_.get() : short_.data(), size_);
}

void TextBuffer::Reset(size_t limit) {
  limit_ = limit;
  overflowed_ = false;
  cursor_ = storage_.get();
  end_ = cursor_ + std::min(capacity_, limit_);
}

std::string TextBuffer::TakeSince(size_t start) {
  std::string taken(Since(start));
  cursor_ -= taken.size();
  return taken;
}

void TextBuffer::Hex(uint64_t number, int digits) {
  for (int digit = digits - 1; digit >= 0; --digit) {
    *this << "0123456789ABCDEF"[number >> (4 * digit) & 0xF];
  }
}

void TextBuffer::Quoted(std::string_view text) {
  *this << '"';
  if (!overflowed_)
    cursor_ = internal::WriteEscaped(text, Room(text.size() * internal::kMostEscapedBytes));
  *this << '"';
}

void TextBuffer::Identifier(std::string_view text) {
  if (overflowed_) return;
  if (internal::NeedsQuotes(text)) {
    Quoted(text);
  } else {
    *this << text;
  }
}

void TextBuffer::MakeRoom(size_t bytes) {
  constexpr size_t kLeastCapacity = 4096;
  if (size() + bytes > limit_) {
    overflowed_ = true;
    cursor_ = storage_.get();
  }
  const size_t used = size();
  if (used + bytes > capacity_) {
    capacity_ = std::max({used + bytes, std::min(2 * capacity_, limit_), kLeastCapacity});
    auto storage = std::make_unique_for_overwrite<char[]>(capacity_);
    cursor_ = std::copy_n(storage_.get(), used, storage.get());
    storage_ = std::move(storage);
  }
  end_ = storage_.get() + std::max(std::min(capacity_, limit_), used + bytes);
}

}  // namespace cfgkit::assembly
