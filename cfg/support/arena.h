// Memory for names and short lists that must never move. It is no part of the public API.

#ifndef CFG_SUPPORT_ARENA_H_
#define CFG_SUPPORT_ARENA_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace cfgkit::internal {

class Arena {
 public:
  template <typename T>
  std::span<const T> Copy(std::span<const T> items) {
    static_assert(alignof(T) <= kAlignment);
    if (items.empty()) return {};
    void* copy = std::memcpy(Allocate(items.size_bytes()), items.data(), items.size_bytes());
    return {static_cast<const T*>(copy), items.size()};
  }

  std::string_view Copy(std::string_view text) {
    return {Copy(std::span<const char>(text)).data(), text.size()};
  }

  size_t heap_bytes() const { return heap_bytes_; }

 private:
  static constexpr size_t kAlignment = 8;
  static constexpr size_t kChunkBytes = 4096;

  std::byte* Allocate(size_t size) {
    size = (size + kAlignment - 1) & ~(kAlignment - 1);
    if (size > free_.size()) {
      free_ = chunks_.emplace_back(std::max(size, kChunkBytes));
      heap_bytes_ += free_.size();
    }
    std::byte* start = free_.data();
    free_ = free_.subspan(size);
    return start;
  }

  std::vector<std::vector<std::byte>> chunks_;
  std::span<std::byte> free_;
  size_t heap_bytes_ = 0;
};

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_ARENA_H_
