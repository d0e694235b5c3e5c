// How large types and constants are when they are spelt out. The parser and the writer refuse what
// the reader would.

#ifndef BITCODE_BULK_H_
#define BITCODE_BULK_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cfg/ir/module.h"

namespace cfgkit {

struct Bulk {
  void Include(Bulk part) {
    depth = std::max(depth, part.depth + 1);
    parts = static_cast<uint32_t>(std::min<uint64_t>(uint64_t{parts} + part.parts, UINT32_MAX));
  }

  uint32_t depth = 0;
  uint32_t parts = 1;
};

// kResourceExhausted if `amount` is above `limit`.
absl::Status CheckLimit(std::string_view what, uint64_t amount, uint64_t limit);

// Holds a module's types against its `size_limits()`.
class TypeMeter {
 public:
  explicit TypeMeter(const Module& module) : module_(module) {}

  // Those made since the last call.
  absl::Status CheckNew();
  absl::Status Check(TypeId type);

 private:
  Bulk Measure(const Type& type) const;

  const Module& module_;
  std::vector<Bulk> bulks_;  // By type, as a part of another: an identified struct is a leaf.
  uint32_t checked_ = 0;
};

// The same for constants.
class ConstantMeter {
 public:
  explicit ConstantMeter(const Module& module) : limits_(module.size_limits()) {}

  // For bodies, on another thread. `checked` has had the module's pool, and outlives this.
  explicit ConstantMeter(const ConstantMeter* checked)
      : limits_(checked->limits_), module_(checked) {}
  ConstantMeter(const ConstantMeter&) = delete;
  ConstantMeter& operator=(const ConstantMeter&) = delete;

  // The module's pool comes before any body's.
  absl::Status Check(const ConstantPool& pool, Owner owner);

 private:
  const internal::SizeLimits limits_;
  const ConstantMeter* const module_ = this;
  std::vector<Bulk> module_bulks_;
  std::vector<Bulk> body_bulks_;
  std::vector<std::pair<uint32_t, size_t>> path_;  // A constant, and its next operand.
};

}  // namespace cfgkit

#endif  // BITCODE_BULK_H_
