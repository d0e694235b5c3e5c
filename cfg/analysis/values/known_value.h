// What is known of one scalar value, and arithmetic on such knowledge.

#ifndef CFG_ANALYSIS_VALUES_KNOWN_VALUE_H_
#define CFG_ANALYSIS_VALUES_KNOWN_VALUE_H_

#include <cstdint>
#include <optional>
#include <utility>

#include "cfg/ir/ids.h"
#include "cfg/ir/inst.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::internal {

// The value is one of the bit patterns from `low` to `low + extent`, a range that may wrap round;
// or it is the constant `symbol`. The default says nothing.
struct KnownValue {
  static KnownValue Any(uint32_t bits) { return Between(bits, 0, UINT64_MAX); }
  static KnownValue Exactly(uint32_t bits, uint64_t value) { return Between(bits, value, value); }
  static KnownValue Certainly(bool truth) { return Exactly(1, truth).WithDefined(true); }
  static KnownValue Between(uint32_t bits, uint64_t low, uint64_t high) {
    return {.low = Truncate(low, bits),
            .extent = Truncate(high - low, bits),
            .bits = static_cast<uint8_t>(bits)};
  }

  bool is_number() const { return bits != 0 && extent == 0; }
  bool is_exact() const { return symbol || is_number(); }
  bool says_something() const {
    return symbol || (bits != 0 && extent != Truncate(UINT64_MAX, bits));
  }

  // Of a range.
  uint64_t high() const { return Truncate(low + extent, bits); }
  bool Contains(uint64_t number) const { return Truncate(number - low, bits) <= extent; }
  // Whether this is true of every value that `other` allows, poison aside.
  bool Covers(const KnownValue& other) const;

  KnownValue WithDefined(bool is_defined) const {
    KnownValue copy = *this;
    copy.defined = is_defined;
    return copy;
  }

  bool operator==(const KnownValue&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const KnownValue& known) {
    return Hash::combine(std::move(hash), known.low, known.symbol);
  }

  uint64_t low = 0;
  uint64_t extent = 0;
  ValueId symbol = {};  // A block address, or an integer of more than 64 bits.
  uint8_t bits = 0;     // Zero unless it is a range.
  // Otherwise the value may be poison instead. That decides a branch all the same, since a branch
  // on poison is undefined, but says nothing of what a freeze makes of the value.
  bool defined = false;
};

// What follows from two truths about one value.
KnownValue Intersect(const KnownValue& first, const KnownValue& second);

// The predicate that holds when this one does not, and when the operands change places.
Predicate Inverse(Predicate predicate);
Predicate Swapped(Predicate predicate);
// The outcome of `question` on operands that satisfy `premise`, if there is only one.
std::optional<bool> Implied(Predicate premise, Predicate question);

// The integers that stand in the relation to `right`, which is a number. None if there are none.
std::optional<KnownValue> Satisfying(Predicate predicate, const KnownValue& right);

// The results of instructions, flags aside. Each operand is a range, and no result is `defined`.
KnownValue FoldCast(Opcode opcode, const KnownValue& operand, uint32_t bits);
KnownValue FoldBinary(Opcode opcode, const KnownValue& left, const KnownValue& right);
std::optional<bool> FoldCompare(Predicate predicate, const KnownValue& left,
                                const KnownValue& right);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_KNOWN_VALUE_H_
