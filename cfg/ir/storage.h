// The containers under the model. They are no part of the public API.

#ifndef CFG_IR_STORAGE_H_
#define CFG_IR_STORAGE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <utility>

namespace cfgkit::internal {

// A 16-byte vector of plain records. Its elements may lie in a slab that it does not own, so that
// all the arrays of a body share one allocation; the first growth moves them out.
template <typename T>
class Array {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(uint32_t));

 public:
  Array() = default;
  Array(Array&& other) noexcept { Swap(other); }
  Array& operator=(Array&& other) noexcept {
    Swap(other);
    return *this;
  }
  ~Array() { Release(); }

  uint32_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return data_; }
  T* end() { return data_ + size_; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  T& operator[](uint32_t index) { return data_[index]; }
  const T& operator[](uint32_t index) const { return data_[index]; }
  std::span<const T> span() const { return {data_, size_}; }

  // Returns the index of the new element.
  uint32_t Push(T value) {
    *Extend(1) = value;
    return size_ - 1;
  }

  // Adds `count` elements for the caller to fill.
  T* Extend(size_t count) {
    Reserve(size_ + count);
    T* added = end();
    size_ += static_cast<uint32_t>(count);
    return added;
  }

  // Makes room for `count` more elements, and returns where `items` are afterwards: they may be
  // elements of this array.
  std::span<const T> ReserveMore(size_t count, std::span<const T> items) {
    if (size_ + count <= capacity_) return items;
    const size_t offset =
        reinterpret_cast<uintptr_t>(items.data()) - reinterpret_cast<uintptr_t>(data_);
    Reallocate(size_ + count);
    return offset < size_ * sizeof(T) ? span().subspan(offset / sizeof(T), items.size()) : items;
  }

  // Returns the index of the first new element. `items` may be elements of this array.
  uint32_t Append(std::span<const T> items) {
    const uint32_t start = size_;
    items = ReserveMore(items.size(), items);
    std::copy(items.begin(), items.end(), Extend(items.size()));
    return start;
  }

  void Insert(uint32_t index, T value) {
    Extend(1);
    std::copy_backward(begin() + index, end() - 1, end());
    data_[index] = value;
  }

  void Erase(uint32_t index, uint32_t count = 1) {
    std::copy(begin() + index + count, end(), begin() + index);
    size_ -= count;
  }

  void Resize(uint32_t size, T fill = T()) {
    if (size > size_) {
      const uint32_t added = size - size_;
      std::fill_n(Extend(added), added, fill);
    }
    size_ = size;
  }

  void Reserve(size_t size) {
    if (size > capacity_) [[unlikely]] {
      Reallocate(size);
    }
  }

  void Clear() { size_ = 0; }

  // What `CopyInto` takes of a slab.
  size_t slab_bytes() const { return (size_ * sizeof(T) + 3) & ~size_t{3}; }
  size_t heap_bytes() const { return capacity_ * sizeof(T); }

  // Returns a copy that lies at `slab`, and moves `slab` past it.
  Array CopyInto(std::byte*& slab) const {
    Array copy;
    if (empty()) return copy;
    copy.data_ = static_cast<T*>(std::memcpy(slab, data_, size_ * sizeof(T)));
    copy.size_ = size_;
    slab += slab_bytes();
    return copy;
  }

  void ShrinkToFit() {
    if (capacity_ > size_ && size_ != 0) MoveTo(size_);
  }

 private:
  void Swap(Array& other) {
    std::swap(data_, other.data_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

  void Release() {
    if (capacity_ != 0) ::operator delete(data_);
  }

  [[gnu::noinline]] void Reallocate(size_t size) {
    constexpr size_t kLeastCapacity = 8;
    MoveTo(std::max({size, std::min<size_t>(size_t{size_} * 2, UINT32_MAX), kLeastCapacity}));
  }

  void MoveTo(size_t capacity) {
    T* data = static_cast<T*>(::operator new(capacity * sizeof(T)));
    std::copy(begin(), end(), data);
    Release();
    data_ = data;
    capacity_ = static_cast<uint32_t>(capacity);
  }

  T* data_ = nullptr;
  uint32_t size_ = 0;
  uint32_t capacity_ = 0;  // Zero if the elements are in a slab.
};

// A list of ids inside a pool that many lists share. A list that outgrows its place moves to the
// end of the pool with room to spare, and keeps its capacity in the element before its first.
class PooledList {
 public:
  PooledList() = default;
  PooledList(uint32_t start, uint32_t size) : start_(start), size_(size) {}

  uint32_t size() const { return size_; }

  template <typename Key>
  std::span<const Key> In(const Array<Key>& pool) const {
    return {pool.begin() + start_, size_};
  }
  template <typename Key>
  std::span<Key> In(Array<Key>& pool) const {
    return {pool.begin() + start_, size_};
  }

  // Takes amortised constant time.
  template <typename Key>
  void Push(Array<Key>& pool, Key key) {
    if (size_ == 0 && !roomy_) start_ = pool.size();
    if (!roomy_ && start_ + size_ == pool.size()) {
      pool.Push(key);
    } else {
      if (!roomy_ || size_ == pool[start_ - 1].index()) Move(pool);
      pool[start_ + size_] = key;
    }
    ++size_;
  }

  // `keys` may lie in the pool.
  template <typename Key>
  void Assign(Array<Key>& pool, std::span<const Key> keys) {
    if (keys.size() > (roomy_ ? pool[start_ - 1].index() : uint32_t{size_})) {
      start_ = pool.Append(keys);
      roomy_ = false;
    } else if (!keys.empty()) {
      std::memmove(&pool[start_], keys.data(), keys.size_bytes());
    }
    size_ = keys.size();
  }

  void Truncate(uint32_t size) { size_ = size; }

 private:
  template <typename Key>
  [[gnu::noinline]] void Move(Array<Key>& pool) {
    const uint32_t capacity = 2 * size_ + 2;
    const uint32_t start = pool.Push(Key(capacity)) + 1;
    pool.Resize(start + capacity);
    std::copy_n(&pool[start_], uint32_t{size_}, &pool[start]);
    start_ = start;
    roomy_ = true;
  }

  uint32_t start_ = 0;
  uint32_t size_ : 31 = 0;
  uint32_t roomy_ : 1 = false;
};

}  // namespace cfgkit::internal

#endif  // CFG_IR_STORAGE_H_
