// The containers under the model. They are no part of the public API.

#ifndef CFG_SUPPORT_STORAGE_H_
#define CFG_SUPPORT_STORAGE_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <iterator>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "cfg/support/check.h"

namespace cfgkit::internal {

// `realloc`, which fails as `new` does. It moves a large table without touching fresh pages, which
// saves a third of the page faults in reading PostgreSQL's tables.
std::byte* ResizeMemory(void* memory, size_t bytes);

// A 12-byte vector of plain records. It may borrow its elements, so that all the arrays of a body
// share one allocation; the first growth moves them out. Those that it owns follow their capacity.
template <typename T>
class [[gnu::packed, gnu::aligned(4)]] Array {
  static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= alignof(std::max_align_t));

 public:
  Array() = default;
  Array(Array && other) noexcept : data_(other.data_), state_(other.state_) {
    other.data_ = nullptr;
    other.state_ = kBorrowed;
  }
  Array& operator=(Array&& other) noexcept {
    Array taken(std::move(other));
    Release();
    data_ = taken.data_;
    state_ = taken.state_;
    taken.state_ = kBorrowed;
    return *this;
  }
  constexpr ~Array() { Release(); }

  // `items` outlive the array. If they are constant, reserving must come before any change.
  static Array Borrow(std::span<const T> items) {
    Array array;
    array.data_ = const_cast<T*>(items.data());
    array.state_ = static_cast<uint32_t>(items.size()) | kBorrowed;
    return array;
  }

  uint32_t size() const { return state_ & ~kBorrowed; }
  bool empty() const { return size() == 0; }
  T* begin() { return data_; }
  T* end() { return data_ + size(); }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size(); }
  T& operator[](uint32_t index) { return data_[Checked(index)]; }
  const T& operator[](uint32_t index) const { return data_[Checked(index)]; }
  std::span<const T> span() const { return {begin(), size()}; }

  // Returns the index of the new element.
  [[gnu::always_inline]] uint32_t Push(T value) { return PushIf(true, value); }
  // Does not branch on `condition`.
  [[gnu::always_inline]] uint32_t PushIf(bool condition, T value) {
    if (!owns() || state_ == owned_capacity()) [[unlikely]] {
      Reallocate(size_t{size()} + 1);
    }
    const uint32_t index = state_;
    state_ = index + (condition ? 1 : 0);
    data_[index] = value;
    return index;
  }

  // Adds `count` elements for the caller to fill.
  T* Extend(size_t count) {
    Reserve(size() + count);
    T* added = end();
    state_ += static_cast<uint32_t>(count);
    return added;
  }

  // Makes room for `count` more elements, and returns where `items` are afterwards: they may be
  // elements of this array.
  std::span<const T> ReserveMore(size_t count, std::span<const T> items) {
    if (size() + count <= capacity()) return items;
    const size_t offset =
        reinterpret_cast<uintptr_t>(items.data()) - reinterpret_cast<uintptr_t>(begin());
    Reallocate(size() + count);
    return offset < size() * sizeof(T) ? span().subspan(offset / sizeof(T), items.size()) : items;
  }

  // Returns the index of the first new element. `items` may be elements of this array.
  uint32_t Append(std::span<const T> items) {
    const uint32_t start = size();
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
    state_ -= count;
  }

  void Resize(uint32_t new_size, T fill = T()) {
    if (new_size > size()) {
      const uint32_t added = new_size - size();
      std::fill_n(Extend(added), added, fill);
    } else {
      Truncate(new_size);
    }
  }
  void Truncate(uint32_t new_size) { state_ = (state_ & kBorrowed) | new_size; }
  void Clear() { Truncate(0); }

  void Reserve(size_t new_size) {
    if (new_size > capacity()) [[unlikely]] {
      Reallocate(new_size);
    }
  }

  // What `CopyInto` takes of a slab.
  size_t slab_bytes() const { return (size() * sizeof(T) + 3) & ~size_t{3}; }
  size_t heap_bytes() const { return owns() ? kHeaderBytes + capacity() * sizeof(T) : 0; }

  // Returns a copy that lies at `slab`, and moves `slab` past it.
  Array CopyInto(std::byte * &slab) const {
    static_assert(alignof(T) <= alignof(uint32_t));
    if (empty()) return {};
    void* const copy = std::exchange(slab, slab + slab_bytes());
    return Borrow({static_cast<T*>(std::memcpy(copy, begin(), size() * sizeof(T))), size()});
  }

  void ShrinkToFit() {
    if (capacity() > size()) MoveTo(size());
  }

 private:
  static constexpr uint32_t kBorrowed = 1U << 31;
  static constexpr size_t kMaxSize = kBorrowed - 1;
  static constexpr size_t kHeaderBytes = 16;  // So that no instruction straddles a cache line.

  uint32_t Checked(uint32_t index) const {
    CFGKIT_CHECK(index < size(), "an id or index is out of range");
    return index;
  }

  constexpr bool owns() const { return state_ < kBorrowed; }
  std::byte* header() const { return reinterpret_cast<std::byte*>(data_) - kHeaderBytes; }
  uint32_t owned_capacity() const { return reinterpret_cast<const uint32_t*>(data_)[-1]; }
  uint32_t capacity() const { return owns() ? owned_capacity() : 0; }

  constexpr void Release() {
    if (owns()) std::free(header());
  }

  [[gnu::noinline]] void Reallocate(size_t new_size) {
    constexpr size_t kLeastCapacity = 8;
    MoveTo(std::max({new_size, std::min(size_t{size()} * 2, kMaxSize), kLeastCapacity}));
  }

  void MoveTo(size_t capacity) {
    // More elements than `state_` can count fail as any allocation does that is too large.
    const size_t bytes = capacity <= kMaxSize ? kHeaderBytes + capacity * sizeof(T) : PTRDIFF_MAX;
    void* const data = ResizeMemory(owns() ? header() : nullptr, bytes) + kHeaderBytes;
    static_cast<uint32_t*>(data)[-1] = static_cast<uint32_t>(capacity);
    if (!owns()) std::copy(begin(), end(), static_cast<T*>(data));
    data_ = static_cast<T*>(data);
    state_ = size();
  }

  T* data_ = nullptr;
  uint32_t state_ = kBorrowed;  // The size, and that bit.
};

// Without exceptions, `shrink_to_fit` does nothing.
template <typename T>
void ShrinkToFit(std::vector<T>& items) {
  if (items.capacity() == items.size()) return;
  items =
      std::vector<T>(std::make_move_iterator(items.begin()), std::make_move_iterator(items.end()));
}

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

#endif  // CFG_SUPPORT_STORAGE_H_
