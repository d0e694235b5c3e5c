// Working memory for the algorithms that push and pop for every node. It is no part of the public
// API.

#ifndef CFG_GRAPH_STACK_H_
#define CFG_GRAPH_STACK_H_

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

#include "cfg/support/check.h"

namespace cfgkit::internal {

// A vector of plain records, each of which is written in place. `std::vector` builds a record
// elsewhere and makes a call to copy it, which takes 31 instructions for a node of a draft.
template <typename T>
class Stack {
 public:
  Stack() = default;
  Stack(const Stack&) = delete;
  Stack& operator=(const Stack&) = delete;
  ~Stack() { ::operator delete(items_); }

  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](size_t index) { return items_[Checked(index)]; }
  const T& operator[](size_t index) const { return items_[Checked(index)]; }
  T& back() { return (*this)[size_ - 1]; }
  const T& back() const { return (*this)[size_ - 1]; }

  [[gnu::always_inline]] void push_back(T item) {
    if (size_ == capacity_) [[unlikely]] {
      Grow(size_ + 1);
    }
    items_[size_++] = item;
  }
  void pop_back() { size_ = Checked(size_ - 1); }
  void clear() { size_ = 0; }

  void reserve(size_t size) {
    if (size > capacity_) Grow(size);
  }
  // The caller is to write any new records before it reads them.
  void resize_for_overwrite(size_t size) {
    reserve(size);
    size_ = size;
  }
  void assign(size_t size, T item) {
    clear();
    resize_for_overwrite(size);
    std::fill(begin(), end(), item);
  }

 private:
  size_t Checked(size_t index) const {
    CFGKIT_CHECK(index < size_, "the index is out of range");
    return index;
  }

  [[gnu::noinline]] void Grow(size_t size) {
    static_assert(std::is_trivially_copyable_v<T>);
    capacity_ = std::max(size, 2 * capacity_);
    T* const old = std::exchange(items_, static_cast<T*>(::operator new(capacity_ * sizeof(T))));
    if (size_ != 0) std::memcpy(items_, old, size_ * sizeof(T));
    ::operator delete(old);
  }

  T* items_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace cfgkit::internal

#endif  // CFG_GRAPH_STACK_H_
