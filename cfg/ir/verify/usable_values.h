// The values that an instruction may have as plain operands, for the quick check.

#ifndef CFG_IR_VERIFY_USABLE_VALUES_H_
#define CFG_IR_VERIFY_USABLE_VALUES_H_

#include <array>
#include <cstdint>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/dominance_spans.h"
#include "cfg/support/storage.h"

namespace cfgkit::verify {

// Every kind of value has a table of the same form, so that one lookup, with no branch on the kind,
// shows that an operand exists, is a value, has an address and dominates its user.
class UsableValues {
 public:
  explicit UsableValues(const Module& module) : module_(module) {}

  // Forgets the last body. No instruction is usable until it is defined.
  void StartBody(const IrView& ir);
  void Define(InstId inst, TypeId type, Span span) {
    table(ValueKind::kInst)[inst.index()] = {type, {span.first, type == kVoidType ? 0 : span.size}};
  }

  // The type of `value` if the block with that number may use it; else none.
  TypeId TypeAt(ValueId value, uint32_t number) {
    const Table& entries = table(value.kind());
    if (value.index() < entries.size() && entries[value.index()].span.Has(number)) [[likely]] {
      return entries[value.index()].type;
    }
    return Learn(value);
  }

 private:
  struct Entry {
    TypeId type;
    Span span = {};
  };
  using Table = internal::Array<Entry>;
  static constexpr Span kEverywhere = {0, UINT32_MAX};

  Table& table(ValueKind kind) { return tables_[static_cast<int>(kind)]; }
  // Globals and the module's constants get their entries when they are first used.
  TypeId Learn(ValueId value);

  const Module& module_;
  std::array<Table, static_cast<int>(ValueKind::kNone) + 1> tables_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_USABLE_VALUES_H_
