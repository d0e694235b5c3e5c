// What the verifier remembers of the entries of one table.

#ifndef CFG_IR_VERIFY_MEMO_H_
#define CFG_IR_VERIFY_MEMO_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace cfgkit::verify {

// A table that grows on demand, and forgets everything in constant time.
template <typename T>
class Memo {
 public:
  // The reference lasts until a larger index is asked for.
  T& operator[](uint32_t index) {
    if (index >= entries_.size()) Grow(index);
    Entry& entry = entries_[index];
    if (entry.epoch != epoch_) entry = {epoch_, T()};
    return entry.value;
  }
  void Forget() { ++epoch_; }

 private:
  struct Entry {
    uint32_t epoch = 0;
    T value = T();
  };

  [[gnu::noinline]] void Grow(size_t index) {
    entries_.resize(std::max(index + 1, 2 * entries_.size()));
  }

  std::vector<Entry> entries_;
  uint32_t epoch_ = 0;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_MEMO_H_
