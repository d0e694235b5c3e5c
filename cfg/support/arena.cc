#include "cfg/support/arena.h"

#include <algorithm>

namespace cfgkit::internal {

std::string_view Arena::Copy(std::string_view text) {
  return {Copy(std::span<const char>(text)).data(), text.size()};
}

std::byte* Arena::Allocate(size_t size) {
  constexpr size_t kChunkBytes = 4096;
  size = (size + kAlignment - 1) & ~(kAlignment - 1);
  if (chunks_.empty() || size > free_bytes_) {
    free_bytes_ = chunks_.emplace_back(std::max(size, kChunkBytes)).size();
    heap_bytes_ += free_bytes_;
  }
  std::vector<std::byte>& chunk = chunks_.back();
  std::byte* const start = chunk.data() + (chunk.size() - free_bytes_);
  free_bytes_ -= size;
  return start;
}

}  // namespace cfgkit::internal
