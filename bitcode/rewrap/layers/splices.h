// Replacing ranges of a container's bytes, and following its offsets through that.

#ifndef BITCODE_REWRAP_LAYERS_SPLICES_H_
#define BITCODE_REWRAP_LAYERS_SPLICES_H_

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::rewrap {

struct Splice {
  uint64_t end() const { return offset + size; }

  uint64_t offset;
  uint64_t size;  // Not 0.
  std::string bytes;
};

// Offsets and sizes are those of the old bytes. A range may be any that a damaged header gives.
class Splices {
 public:
  explicit Splices(std::string_view old) : old_(old) {}

  std::string_view old() const { return old_; }
  bool empty() const { return splices_.empty(); }

  // `replaced` lies in `old()`. Call `Settle` after the last.
  void Add(std::string_view replaced, std::string bytes);
  absl::Status Settle();

  // Whether a splice starts in the range.
  bool Touches(uint64_t offset, uint64_t size) const;
  // The new offset of a byte that is not in the middle of a splice.
  uint64_t Moved(uint64_t offset) const;
  uint64_t NewSize(uint64_t offset, uint64_t size) const;
  // The new bytes of a range, or of all.
  std::string Apply(uint64_t offset = 0, uint64_t size = UINT64_MAX) const;

 private:
  // Of the first splice that starts at `offset` or later.
  size_t IndexFrom(uint64_t offset) const;
  uint64_t EndOf(uint64_t offset, uint64_t size) const;

  std::string_view old_;
  std::vector<Splice> splices_;
  // What the splices before each index add to the size, modulo 2^64.
  std::vector<uint64_t> growth_;
};

// Stores numbers in new bytes. The first that does not fit its place is the error.
class Patcher {
 public:
  explicit Patcher(std::string& bytes, std::endian order = std::endian::little)
      : bytes_(bytes), order_(order) {}

  // Does nothing for a slot of no width.
  void Put(container::Slot slot, uint64_t value);
  void Put(uint64_t position, std::string_view data);
  const absl::Status& status() const { return status_; }

 private:
  std::string& bytes_;
  std::endian order_;
  absl::Status status_;
};

// Applies the splices, and makes each part's slots true. Zeros follow a part that changes its size,
// so that all that comes later keeps its alignment. No two parts may overlap.
absl::Status Reflow(const Splices& splices, std::vector<container::Part> parts, std::endian order,
                    std::string& result);

// Indices into `keys`, in ascending order of key and then of index.
std::vector<size_t> OrderOf(std::span<const uint64_t> keys);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_SPLICES_H_
