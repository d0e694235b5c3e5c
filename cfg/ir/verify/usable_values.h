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
  void Define(InstId inst, TypeId type, Span span) { entries_[IndexOf(inst)] = {type, span}; }

  // The type of `value` if the block with that number may use it; else void.
  TypeId TypeAt(ValueId value, uint16_t number) {
    if (HasEntry(value) && entries_[IndexOf(value)].span.Has(number)) [[likely]] {
      return entries_[IndexOf(value)].type;
    }
    return Learn(value);
  }

 private:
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

  const Run& RunOf(ValueId value) const { return runs_[static_cast<int>(value.kind())]; }
  bool HasEntry(ValueId value) const { return value.bits() < RunOf(value).end; }
  uint32_t IndexOf(ValueId value) const { return value.bits() + RunOf(value).offset; }
  uint32_t IndexOf(InstId inst) const { return inst.index() + module_entries_; }
  // Returns where the next run may start.
  uint32_t LayOut(ValueKind kind, uint32_t start, uint32_t size);
  // The entries of globals and of the module's constants are filled when they are first used.
  TypeId Learn(ValueId value);

  const Module& module_;
  std::vector<Entry> entries_;  // The module's, and then the body's, instructions first.
  uint32_t module_entries_ = 0;
  std::array<Run, static_cast<int>(ValueKind::kNone) + 1> runs_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_USABLE_VALUES_H_
