// Memory for names and short lists that must never move. It is no part of the public API.

#ifndef CFG_SUPPORT_ARENA_H_
#define CFG_SUPPORT_ARENA_H_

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

  std::string_view Copy(std::string_view text);

  size_t heap_bytes() const { return heap_bytes_; }

 private:
  static constexpr size_t kAlignment = 8;

  std::byte* Allocate(size_t size);

  std::vector<std::vector<std::byte>> chunks_;
  size_t free_bytes_ = 0;  // At the end of the last chunk.
  size_t heap_bytes_ = 0;
};

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_ARENA_H_
