// Gives the instructions of a body new types, and adds the casts that they then need.

#ifndef PASSES_CONVERT_POINTERS_BODY_RETYPER_H_
#define PASSES_CONVERT_POINTERS_BODY_RETYPER_H_

#include <cstdint>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "passes/convert/pointers/constant_retyper.h"
#include "passes/convert/pointers/typing.h"

namespace cfgkit::convert::pointers {

// A value is cast once for each type, after its definition. Where no instruction may follow that,
// it is cast before each user.
class BodyRetyper {
 public:
  // All else in the module has its new types.
  BodyRetyper(const Module& module, const Typing& typing, const ConstantRetyper& outer)
      : module_(module), typing_(typing), ir_(module), constants_(&outer) {}

  void Run(Body& body);

  uint64_t cast_count() const { return cast_count_ + constants_.cast_count(); }

 private:
  // The casts beside one instruction, each the first of a list.
  struct Neighbours {
    InstId before;
    InstId after;
    bool is_last_in_block = false;  // Only a terminator follows it.
  };

  void RetypeResult(InstId id, const ValueNodes* nodes);
  void RetypeOperands(InstId id);
  // Fills `wanted_`, where none stands for any type.
  void ChooseOperandTypes(InstId id);
  void ChooseArgumentTypes(InstId id);
  void ChooseStoredType(ValueId address, ValueId value);
  TypeId RoughTypeOf(ValueId value) const {
    return value.is_constant() ? constants_.RoughTypeOf(value) : ir_.TypeOf(value);
  }
  ValueId Cast(ValueId value, TypeId wanted, InstId user);
  InstId MakeCast(ValueId value, TypeId wanted);
  void PlaceCasts();

  const Module& module_;
  const Typing& typing_;
  Body* body_ = nullptr;
  IrView ir_;
  ConstantRetyper constants_;
  std::vector<TypeId> wanted_;
  std::vector<uint32_t> immediates_;
  RetypedValues casts_;
  IdMap<InstId, Neighbours> neighbours_;
  InstId argument_casts_;
  std::vector<InstId> next_casts_;  // The rest of each list, for the instructions that are new.
  std::vector<InstId> order_;
  std::vector<InstId> waiting_;
  uint64_t cast_count_ = 0;
};

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_BODY_RETYPER_H_
