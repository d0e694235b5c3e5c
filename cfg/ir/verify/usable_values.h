// The values that an instruction may have as plain operands, for the quick check.

#ifndef CFG_IR_VERIFY_USABLE_VALUES_H_
#define CFG_IR_VERIFY_USABLE_VALUES_H_

#include <array>
#include <cstdint>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/dominance_spans.h"

namespace cfgkit::verify {

// Values of every kind share one table, so that one lookup, with no branch on the kind, shows that
// an operand exists, is a value, has an address and dominates its user.
class UsableValues {
 public:
  explicit UsableValues(const Module& module);

  // Forgets the last body. No instruction is usable until it is defined.
  void StartBody(const IrView& ir);
  void Define(InstId inst, TypeId type, Span span) {
    entries_[module_entries_ + inst.index()] = {type, span};
  }

  // The type of `value` if the block with that number may use it; else void.
  TypeId TypeAt(ValueId value, uint16_t number) const {
    const Run& run = runs_[static_cast<int>(value.kind())];
    if (value.bits() >= run.end) [[unlikely]] {
      return TypeWithoutEntry(value);
    }
    const Entry& entry = entries_[value.bits() + run.offset];
    return entry.span.Has(number) ? entry.type : kVoidType;
  }

 private:
  // The default is zero in every byte.
  struct Entry {
    TypeId type = kVoidType;
    Span span = {};
  };
  // The entries of one kind, in terms of `ValueId::bits`.
  struct Run {
    uint32_t end = 0;
    uint32_t offset = 0;
  };
  static constexpr Span kEverywhere = {0, Span::kMaxSize};

  // Returns where the next run may start.
  uint32_t LayOut(ValueKind kind, uint32_t start, uint32_t size);
  // The module may have grown.
  TypeId TypeWithoutEntry(ValueId value) const;

  const Module& module_;
  std::vector<Entry> entries_;  // The module's, and then the body's, instructions first.
  uint32_t module_entries_ = 0;
  std::array<Run, static_cast<int>(ValueKind::kNone) + 1> runs_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_USABLE_VALUES_H_
