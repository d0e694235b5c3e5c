// The one allocation that holds all the arrays of a decoded body. It is no part of the public API.

#ifndef CFG_SUPPORT_SLAB_H_
#define CFG_SUPPORT_SLAB_H_

#include <cstddef>
#include <memory>

namespace cfgkit::internal {

// Uninitialised bytes, aligned for `uint32_t`. Any thread may free a slab, before or after its
// pool.
class Slab {
 public:
  Slab() = default;
  explicit Slab(size_t size);

  std::byte* data() const;
  size_t heap_bytes() const;

 private:
  friend class SlabPool;
  struct Header;
  struct Free {
    void operator()(Header* header) const;
  };

  std::unique_ptr<Header, Free> header_;
};

// Makes slabs for one thread. In a large module, touching fresh memory page by page takes longer
// than decoding, so after the first few megabytes slabs are cut from huge pages. Such a page is
// freed with its last slab.
class SlabPool {
 public:
  SlabPool() = default;
  SlabPool(SlabPool&&) noexcept = default;
  SlabPool& operator=(SlabPool&&) noexcept = default;

  Slab Allocate(size_t size);

 private:
  friend class Slab;
  struct Chunk;
  struct Close {
    void operator()(Chunk* chunk) const;
  };

  std::unique_ptr<Chunk, Close> chunk_;
  size_t allocated_bytes_ = 0;
};

}  // namespace cfgkit::internal

#endif  // CFG_SUPPORT_SLAB_H_
