#include "cfg/ir/verify/ranges.h"

#include <utility>
#include <vector>

namespace cfgkit::verify {
namespace {

// The words of an integer, high word first, with the sign inverted: these compare as signed
// numbers.
using Bound = std::vector<uint64_t>;

Bound BoundOf(const IrView& ir, Operand operand, uint32_t bits) {
  const ConstantView constant = ir.constant(operand.value());
  Bound words;
  for (uint32_t index = (bits + 63) / 64; index-- > 0;) words.push_back(constant.word(index));
  words[0] ^= uint64_t{1} << (bits - 1) % 64;
  return words;
}

bool IsMinusOne(const IrView& ir, Operand operand, uint32_t bits) {
  return bits <= 64 && SignExtend(ir.constant(operand.value()).word(0), bits) == -1;
}

}  // namespace

Fault CheckRanges(const IrView& ir, Operand node, uint32_t bits, bool may_be_full) {
  if (node.size() == 0 || node.size() % 2 != 0) return "it is not a list of pairs";
  if (bits == 0 || !node.All([&](Operand bound) { return bound.integer_bits() == bits; })) {
    return "a bound is not an integer of the type that it bounds";
  }
  if (may_be_full && node.size() == 2 && IsMinusOne(ir, node[0], bits) &&
      IsMinusOne(ir, node[1], bits))
    return {};
  constexpr const char* kNotApart = "its ranges are not in order and apart";
  Bound last = BoundOf(ir, node[0], bits);
  for (uint32_t index = 1; index < node.size(); ++index) {
    Bound next = BoundOf(ir, node[index], bits);
    if (next == last) return index % 2 != 0 ? "a range is empty" : kNotApart;
    // Only the last range may wrap round, and then it must end before the first.
    if (next < last && (index + 1 != node.size() || next >= BoundOf(ir, node[0], bits)))
      return kNotApart;
    last = std::move(next);
  }
  return {};
}

}  // namespace cfgkit::verify
