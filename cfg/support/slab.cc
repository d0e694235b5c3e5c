#include "cfg/support/slab.h"

#include <sys/mman.h>

#include <atomic>
#include <cstdint>
#include <new>

namespace cfgkit::internal {
namespace {

// With these, libclc is read in 26 ms; without, in 40.
constexpr size_t kHugePageBytes = size_t{2} << 20;
// Cutting small slabs from these saves a third of the instructions that reading GoogleTest at -O0
// spends in the allocator.
constexpr size_t kSmallChunkBytes = size_t{32} << 10;
constexpr size_t kLargestPageBytes = size_t{64} << 10;
// So that no chunk is much larger than all that came before it.
constexpr size_t kBytesBeforeSmallChunks = 4 * kSmallChunkBytes;
constexpr size_t kBytesBeforeHugePages = size_t{3} << 20;
// So that a chunk wastes little at its end.
constexpr size_t kLeastSlabsInChunk = 16;

constexpr size_t RoundUp(size_t size, size_t unit) { return (size + unit - 1) / unit * unit; }

}  // namespace

struct Slab::Header {
  uint64_t heap_bytes : 43;       // With this header.
  uint64_t offset_in_chunk : 21;  // Zero if it is in none.
};

// The start of a chunk. Slabs follow.
struct SlabPool::Chunk {
  static Chunk* New(size_t size) {
    if (size != kHugePageBytes) return new (::operator new(size)) Chunk{.size = size};
    void* const memory = ::operator new (size, std::align_val_t{kHugePageBytes});
#ifdef MADV_HUGEPAGE
    madvise(memory, size, MADV_HUGEPAGE);
#endif
    return new (memory) Chunk{.size = size};
  }
  std::byte* bytes() { return reinterpret_cast<std::byte*>(this); }
  void Release() {
    if (users.fetch_sub(1, std::memory_order_acq_rel) != 1) return;
    if (size != kHugePageBytes) return ::operator delete(this);
    ::operator delete (this, std::align_val_t{kHugePageBytes});
  }

  std::atomic<size_t> users = 1;  // Its slabs, and the pool while that fills it.
  size_t used = sizeof(Chunk);
  size_t size;
};

Slab::Slab(size_t size)
    : header_(new (::operator new(sizeof(Header) + size)) Header{sizeof(Header) + size, 0}) {}

std::byte* Slab::data() const { return reinterpret_cast<std::byte*>(header_.get() + 1); }
size_t Slab::heap_bytes() const { return header_ ? header_->heap_bytes : 0; }

void Slab::Free::operator()(Header* header) const {
  if (header->offset_in_chunk == 0) return ::operator delete(header);
  std::byte* const chunk = reinterpret_cast<std::byte*>(header) - header->offset_in_chunk;
  reinterpret_cast<SlabPool::Chunk*>(chunk)->Release();
}

void SlabPool::Close::operator()(Chunk* chunk) const {
  const size_t kept = RoundUp(chunk->used, kLargestPageBytes);
  if (kept + chunk->size / kLeastSlabsInChunk < chunk->size) {
    madvise(chunk->bytes() + kept, chunk->size - kept, MADV_DONTNEED);
  }
  chunk->Release();
}

Slab SlabPool::Allocate(size_t size) {
  allocated_bytes_ += size;
  const size_t needed = RoundUp(sizeof(Slab::Header) + size, alignof(Slab::Header));
  const size_t chunk_size =
      allocated_bytes_ < kBytesBeforeHugePages ? kSmallChunkBytes : kHugePageBytes;
  if (allocated_bytes_ < kBytesBeforeSmallChunks || needed > chunk_size / kLeastSlabsInChunk) {
    return Slab(size);
  }
  if (!chunk_ || chunk_->used + needed > chunk_->size) chunk_.reset(Chunk::New(chunk_size));
  Slab slab;
  slab.header_.reset(new (chunk_->bytes() + chunk_->used) Slab::Header{needed, chunk_->used});
  chunk_->used += needed;
  chunk_->users.fetch_add(1, std::memory_order_relaxed);
  return slab;
}

}  // namespace cfgkit::internal
