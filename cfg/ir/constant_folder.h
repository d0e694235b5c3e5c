// Works out constant expressions on numbers.

#ifndef CFG_IR_CONSTANT_FOLDER_H_
#define CFG_IR_CONSTANT_FOLDER_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

class ConstantFolder {
 public:
  // The constants that one expression may be made of, which also bounds the recursion.
  static constexpr int kMaxParts = 64;

  explicit ConstantFolder(const Module& module) : module_(module) {}

  // None unless `value` is an expression of casts, arithmetic and comparisons on numbers of up to
  // 64 bits, or of offsets from such a number.
  std::optional<uint64_t> NumberOf(const IrView& ir, ValueId value) {
    parts_left_ = kMaxParts;
    return Evaluate(ir, value);
  }

  // A new integer of `body` if `value` is such an expression. Any other value is returned as it is.
  // A switch case is a plain integer in the model, but writers that do not fold constants, Zig
  // among them, may give one as `ptrtoint (inttoptr 1024)`.
  ValueId Fold(Body& body, ValueId value) {
    const IrView ir(module_, body);
    const bool is_expression =
        value.is_constant() && ir.constant(value).kind() == ConstantKind::kExpression;
    if (!is_expression || !ir.types()[ir.TypeOf(value)].is_integer()) return value;
    const std::optional<uint64_t> number = NumberOf(ir, value);
    return number ? body.constants().AddScalar(ir.TypeOf(value), *number) : value;
  }

 private:
  std::optional<uint64_t> Evaluate(const IrView& ir, ValueId value);
  // Zero unless the type is an integer or pointer of up to 64 bits.
  uint32_t BitsOf(TypeId id);

  const Module& module_;
  std::optional<absl::StatusOr<DataLayout>> layout_;  // Parsed when first needed.
  int parts_left_ = 0;
};

}  // namespace cfgkit::internal

#endif  // CFG_IR_CONSTANT_FOLDER_H_
