#include "cfg/support/storage.h"

#include <new>

namespace cfgkit::internal {

std::byte* ResizeMemory(void* memory, size_t bytes) {
  for (;;) {
    if (void* resized = std::realloc(memory, bytes)) return static_cast<std::byte*>(resized);
    // This calls the host's handler, and returns only if that has found room.
    ::operator delete(::operator new(bytes));
  }
}

}  // namespace cfgkit::internal
