// The shapes of the instructions that have passed their rules.

#ifndef CFG_IR_VERIFY_SHAPES_H_
#define CFG_IR_VERIFY_SHAPES_H_

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "cfg/ir/inst.h"

namespace cfgkit::verify {

// All that the rules on an instruction look at: its fixed part, how many operands it has, and up to
// three numbers, such as their types.
class Shape {
 public:
  // The shape of nothing.
  Shape() = default;
  Shape(Inst inst, size_t operand_count, uint32_t first = 0, uint32_t second = 0,
        uint32_t third = 0)
      : inst_(std::bit_cast<uint64_t>(inst)),
        low_(first | uint64_t{second} << 32),
        high_(third | uint64_t{operand_count + 1} << 32) {}

  bool operator==(const Shape&) const = default;
  explicit operator bool() const { return high_ != 0; }

  // Of 16 bits.
  size_t Hash() const {
    constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
    return ((inst_ * kOdd + low_) * kOdd + high_) * kOdd >> 48;
  }

 private:
  uint64_t inst_ = 0;
  uint64_t low_ = 0;
  uint64_t high_ = 0;
};

// Holds whole shapes, so a collision only makes it forget one.
class ShapeCache {
 public:
  explicit ShapeCache(size_t wanted)
      : shapes_(std::bit_ceil(std::clamp(wanted, kLeast, kMost))), mask_(shapes_.size() - 1) {}

  bool Has(const Shape& shape) const { return shapes_[shape.Hash() & mask_] == shape; }
  void Add(const Shape& shape) { shapes_[shape.Hash() & mask_] = shape; }

 private:
  static constexpr size_t kLeast = 256;
  static constexpr size_t kMost = 16384;  // With this many, 1 in 80 of PostgreSQL's is not found.

  std::vector<Shape> shapes_;
  size_t mask_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_SHAPES_H_
