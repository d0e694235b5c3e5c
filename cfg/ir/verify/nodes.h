// Reads metadata and constants that are not yet known to have any shape.

#ifndef CFG_IR_VERIFY_NODES_H_
#define CFG_IR_VERIFY_NODES_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/references.h"

namespace cfgkit::verify {

// An operand of a node, which may be null or name nothing. Every question may be asked of any.
class Operand {
 public:
  Operand(const IrView& ir, MetadataId id) : ir_(&ir), id_(Exists(ir, id) ? id : MetadataId()) {}

  MetadataId id() const { return id_; }
  bool is_null() const { return !id_; }
  bool is_node() const { return id_ && view().is_node(); }
  bool is_tuple() const { return id_ && view().kind() == MetadataKind::kTuple; }
  bool is_distinct() const { return id_ && view().distinct(); }

  // Only a tuple has operands. Those past its end are null.
  uint32_t size() const { return is_tuple() ? view().size() : 0; }
  Operand operator[](uint32_t index) const {
    return {*ir_, index < size() ? view().reference(index) : MetadataId()};
  }
  // Whether `holds` for each operand from `first` on.
  template <typename Predicate>
  bool All(Predicate holds, uint32_t first = 0) const {
    for (uint32_t index = first; index < size(); ++index) {
      if (!std::invoke(holds, (*this)[index])) return false;
    }
    return true;
  }

  bool is_string() const { return id_ && view().kind() == MetadataKind::kString; }
  std::string_view string() const { return is_string() ? view().string() : ""; }

  // The constant or global that it wraps, and the type of that; else none.
  ValueId value() const;
  TypeId type() const { return value() ? ir_->TypeOf(value()) : TypeId(); }
  // The width of a plain integer constant; else zero.
  uint32_t integer_bits() const;
  bool is_integer() const { return integer_bits() != 0; }
  std::optional<uint64_t> integer() const { return ir_->AsInteger(value()); }

  // Whether LLVM would make one node of the two.
  bool SameAs(Operand other) const;

 private:
  MetadataView view() const { return ir_->metadata(id_); }

  const IrView* ir_;
  MetadataId id_;
};

// A scalar integer or floating-point constant that is no expression, undef or poison.
bool IsPlainNumber(const IrView& ir, ValueId value);
// A constant whose bits are all zero.
bool IsZero(const IrView& ir, ValueId value);

// What `value` is a cast of, through bitcast, addrspacecast and getelementptr: of the last, those
// that add nothing, or with `through_offsets`, those that are in bounds. The instructions and
// constants on the way must be sound. The search ends after a few dozen steps.
ValueId Uncast(const IrView& ir, ValueId value, bool through_offsets = false);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_NODES_H_
