#include "tools/cli/heap.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace cfgkit::cli {

#ifdef __GLIBC__

void PrepareHeapFor(size_t input_bytes) {
  constexpr size_t kSmallInputBytes = size_t{256} << 10;  // Not worth clearing a huge page for.
  constexpr size_t kHugePageBytes = size_t{2} << 20;
  constexpr int kReservedBytes = 1 << 30;  // Address space; only what is touched takes memory.
  constexpr int kUsualGrowth = 1 << 20;
  constexpr size_t kSlack = 256;  // For the allocator's headers.

  // An untouched block that takes the heap up to the start of a huge page.
  static void* volatile filler = nullptr;
  if (input_bytes < kSmallInputBytes || filler != nullptr) return;
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  char* const end = static_cast<char*>(sbrk(0));
  const size_t gap = kHugePageBytes - reinterpret_cast<uintptr_t>(end) % kHugePageBytes;
  mallopt(M_TOP_PAD, kReservedBytes);
  filler = std::malloc(mallinfo2().keepcost + gap - kSlack);
  mallopt(M_TOP_PAD, kUsualGrowth);
  if (sbrk(0) != end) madvise(end + gap, kReservedBytes, MADV_HUGEPAGE);
}

#else

void PrepareHeapFor(size_t /*input_bytes*/) {}

#endif

}  // namespace cfgkit::cli
