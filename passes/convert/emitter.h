// Makes the instructions that stand in for one that the target lacks.

#ifndef PASSES_CONVERT_EMITTER_H_
#define PASSES_CONVERT_EMITTER_H_

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string_view>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/editor.h"
#include "passes/convert/conversion.h"

namespace cfgkit::convert {

std::vector<uint32_t> ImmediatesOf(const Body& body, InstId inst);
// Of a load, store, cmpxchg or atomicrmw.
TypeId AccessedType(const IrView& ir, InstId inst);

// An editor of one body, which makes only what the target has. Where a function takes a type of
// numbers, a vector of them will do.
class Emitter : public Editor {
 public:
  Emitter(Conversion& conversion, Body& body)
      : Editor(conversion.module(), body), conversion_(conversion) {}

  Conversion& conversion() const { return conversion_; }
  const TypeTable& types() const { return conversion_.types(); }
  TypeId TypeOf(ValueId value) const { return ir().TypeOf(value); }
  const Type& ScalarOf(TypeId type) const { return types()[types().ScalarOf(type)]; }
  uint32_t WidthOf(ValueId value) const { return ScalarOf(TypeOf(value)).bits; }
  // Zero unless it is a vector of a fixed length.
  uint32_t LanesOf(TypeId type) const;

  // An integer or floating-point constant with just the bits from `low` up to `high`.
  ValueId Mask(TypeId type, uint32_t low, uint32_t high);
  ValueId AllOnes(TypeId type) { return Mask(type, 0, ScalarOf(type).bits); }
  // The same with `number` shifted left by `shift`.
  ValueId Shifted(TypeId type, uint64_t number, uint32_t shift);

  // The bits of a floating-point value, as an integer.
  ValueId BitsOf(ValueId value);
  // Truncates or extends, if need be.
  ValueId Resize(ValueId value, TypeId type, Opcode extension = Opcode::kZExt);
  // Casts a typed pointer, if need be.
  ValueId AddressAs(ValueId address, TypeId pointee);
  ValueId Lane(ValueId vector, uint32_t lane);
  ValueId WithLane(ValueId vector, ValueId element, uint32_t lane);
  ValueId Shuffle(ValueId first, ValueId second, std::span<const uint32_t> lanes);
  // None if a global of another type has the name.
  ValueId CallNamed(std::string_view name, TypeId result, std::span<const ValueId> arguments);
  // Of an intrinsic that is overloaded on the type of its first argument, which it also returns.
  ValueId CallOverload(std::string_view name, std::initializer_list<ValueId> arguments);
  // A stack slot of the function. It holds nothing from one expansion to the next.
  ValueId ScratchSlot(TypeId type);

  // What `freeze` gives. Before LLVM 10, that takes a volatile store and load.
  ValueId Frozen(ValueId value);
  // For an operand that is used more than once: each use of `undef` may see another value.
  ValueId Stable(ValueId value) { return IsDefined(value, false) ? value : Frozen(value); }
  // Vouches that an instruction's value has no `undef` bit, and is not poison.
  void NoteDefined(InstId inst);

  // Goes through a block, with the insertion point and location of each instruction in turn, which
  // is then in no block. `visit` returns whether it has placed or replaced that.
  template <typename Visit>
  void Rewrite(BlockId block, Visit visit) {
    const std::vector<InstId> insts(body().insts(block).begin(), body().insts(block).end());
    body().SetInsts(block, {});
    InsertAtEnd(block);
    for (const InstId inst : insts) {
      SetLocation(body().location_of(inst));
      if (!visit(inst)) body().AppendInst(block, inst);
    }
  }
  // The uses of `inst`, which is in no block, go to `value` when the edit ends.
  void Replace(InstId inst, ValueId value);
  // Ends the edit.
  void Close();

 private:
  ValueId WithWords(TypeId type, std::span<const uint64_t> words);
  // Whether the value is known to have no `undef` bit, and if asked, not to be poison.
  bool IsDefined(ValueId value, bool nor_poison);
  bool IsDefinedConstant(ValueId value, bool nor_poison) const;
  // Adds to `pending` the operands on which it depends.
  bool IsDefinedInst(InstId inst, bool nor_poison, std::vector<ValueId>& pending) const;

  Conversion& conversion_;
  absl::flat_hash_map<TypeId, InstId> slots_;
  std::vector<InstId> new_slots_;
  IdMap<InstId, ValueId> replacements_;
  IdMap<InstId, uint8_t> defined_;
};

}  // namespace cfgkit::convert

#endif  // PASSES_CONVERT_EMITTER_H_
