// A switch case is a plain integer in the model. LLVM folds constants as it builds them, so other
// writers, Zig among them, may give a case as an expression such as `ptrtoint (inttoptr 1024)`.

#ifndef BITCODE_CASE_FOLDER_H_
#define BITCODE_CASE_FOLDER_H_

#include <cstdint>
#include <optional>

#include "absl/status/statusor.h"
#include "cfg/ir/body.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

class CaseFolder {
 public:
  // The constants that one case may be made of, which also bounds the recursion.
  static constexpr int kMaxParts = 64;

  explicit CaseFolder(const Module& module) : module_(module) {}

  // A new integer of `body` if `value` is an expression of casts and wrapping arithmetic on numbers
  // of up to 64 bits. Any other value is returned as it is, for the verifier to judge.
  ValueId Fold(Body& body, ValueId value) {
    const IrView ir(module_, body);
    const bool is_expression =
        value.is_constant() && ir.constant(value).kind() == ConstantKind::kExpression;
    if (!is_expression || !ir.types()[ir.TypeOf(value)].is_integer()) return value;
    parts_left_ = kMaxParts;
    const std::optional<uint64_t> number = Evaluate(ir, value);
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

#endif  // BITCODE_CASE_FOLDER_H_
