#include "cfg/support/slab.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <new>

namespace cfgkit::internal {
namespace {

constexpr size_t kChunkBytes = size_t{2} << 20;  // A huge page.
constexpr std::align_val_t kChunkAlignment{kChunkBytes};
constexpr size_t kLargestPageBytes = size_t{64} << 10;
// So that a small module holds no chunk, and a chunk wastes little at its end.
constexpr size_t kBytesBeforeChunks = size_t{3} << 20;
constexpr size_t kMaxSharedSlabBytes = kChunkBytes / 16;

constexpr size_t RoundUp(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

struct Slab::Header {
  uint64_t heap_bytes : 63;  // With this header.
  uint64_t in_chunk : 1;
};

// The start of a chunk. Slabs follow.
struct SlabPool::Chunk {
  std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
  void Release() {
    if (users.fetch_sub(1, std::memory_order_acq_rel) == 1)
      ::operator delete(this, kChunkAlignment);
  }

  std::atomic<size_t> users = 1;  // Its slabs, and the pool while that fills it.
  size_t used = sizeof(Chunk);
};

Slab::Slab(size_t size)
    : header_(new (::operator new(sizeof(Header) + size)) Header{sizeof(Header) + size, false}) {}

std::byte* Slab::data() const { return reinterpret_cast<std::byte*>(header_.get() + 1); }
size_t Slab::heap_bytes() const { return header_ ? header_->heap_bytes : 0; }

void Slab::Free::operator()(Header* header) const {
  if (!header->in_chunk) return ::operator delete(header);
  const size_t offset = reinterpret_cast<uintptr_t>(header) % kChunkBytes;
  reinterpret_cast<SlabPool::Chunk*>(reinterpret_cast<std::byte*>(header) - offset)->Release();
}

void SlabPool::Close::operator()(Chunk* chunk) const {
  const size_t kept = RoundUp(chunk->used, kLargestPageBytes);
  if (kChunkBytes - kept > kMaxSharedSlabBytes) {
    madvise(chunk->bytes() + kept, kChunkBytes - kept, MADV_DONTNEED);
  }
  chunk->Release();
}

Slab SlabPool::Allocate(size_t size) {
  allocated_bytes_ += size;
  const size_t needed = RoundUp(sizeof(Slab::Header) + size, alignof(Slab::Header));
  if (allocated_bytes_ < kBytesBeforeChunks || needed > kMaxSharedSlabBytes) return Slab(size);
  if (!chunk_ || chunk_->used + needed > kChunkBytes) {
    void* memory = ::operator new(kChunkBytes, kChunkAlignment);
#ifdef MADV_HUGEPAGE
    madvise(memory, kChunkBytes, MADV_HUGEPAGE);
#endif
    chunk_.reset(new (memory) Chunk);
  }
  Slab slab;
  slab.header_.reset(new (chunk_->bytes() + chunk_->used) Slab::Header{needed, true});
  chunk_->used += needed;
  chunk_->users.fetch_add(1, std::memory_order_relaxed);
  return slab;
}

}  // namespace cfgkit::internal
