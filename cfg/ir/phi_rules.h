// Which values may pass through a phi. Whatever makes one asks here.

#ifndef CFG_IR_PHI_RULES_H_
#define CFG_IR_PHI_RULES_H_

#include <cstdint>
#include <string_view>

#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

class IrView;

// From the freest to the strictest.
enum class PhiFitness : uint8_t {
  // Plain data. A phi may merge any values of the type, so it may be shared, or join copies.
  kPlain,
  // A back end may trace the value to its definition, as for an AMX tile's shape. A phi may hand
  // it on, but merge it with nothing that it did not meet before.
  kAlone,
  // LLVM allows a phi, but the target's consumers do not: the pointers and handles of DXIL and of
  // logical SPIR-V, and DXIL's structs.
  kNotOnTarget,
  // Tokens, types that are like them, and `swifterror` slots.
  kNever,
};

class PhiRules {
 public:
  explicit PhiRules(const Module& module)
      : types_(&module.types()), consumer_(ConsumerOf(module.header().triple)) {}

  // Whether a pointer that was loaded from memory may go back there to avoid a phi.
  bool allows_pointers_in_slots() const { return consumer_ != Consumer::kDxil; }

  PhiFitness Of(TypeId type) const {
    const Type& info = (*types_)[type];
    const bool is_number = info.is_integer() || info.is_float();
    const bool is_plain =
        is_number || type == kVoidType || (info.is_pointer() && consumer_ == Consumer::kLlvm);
    return is_plain ? PhiFitness::kPlain : OfRareType(type);
  }
  // It may be stricter than that of the value's type.
  PhiFitness Of(const IrView& ir, ValueId value) const;

 private:
  enum class Consumer : uint8_t { kLlvm, kDxil, kLogicalSpirv };

  // `spirv32` and `spirv64` have addresses; `spirv` and `spirv1.5` do not.
  static Consumer ConsumerOf(std::string_view triple) {
    if (triple.starts_with("dxil")) return Consumer::kDxil;
    const bool is_logical =
        triple == "spirv" || triple.starts_with("spirv-") || triple.starts_with("spirv1.");
    return is_logical ? Consumer::kLogicalSpirv : Consumer::kLlvm;
  }
  PhiFitness OfRareType(TypeId type) const;

  const TypeTable* types_;
  Consumer consumer_;
};

// For a value of this type that is kNotOnTarget or kNever: "a token would have to pass through a
// phi", and the like.
std::string_view WhyNotInPhi(const TypeTable& types, TypeId type, PhiFitness fitness);

}  // namespace cfgkit

#endif  // CFG_IR_PHI_RULES_H_
