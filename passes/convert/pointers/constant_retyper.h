// Makes a pool of constants again, with new types.

#ifndef PASSES_CONVERT_POINTERS_CONSTANT_RETYPER_H_
#define PASSES_CONVERT_POINTERS_CONSTANT_RETYPER_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/statusor.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"
#include "passes/convert/pointers/typing.h"

namespace cfgkit::convert::pointers {

// What has been made of a value to give it a type.
using RetypedValues = absl::flat_hash_map<uint64_t, ValueId>;
constexpr uint64_t KeyOf(ValueId value, TypeId type) {
  return uint64_t{value.bits()} << 32 | type.index();
}

// A constant is made once for each type that its users want, and not at all if it has none. The
// module's globals must have their new types.
class ConstantRetyper {
 public:
  // For the module's pool, which it takes away.
  ConstantRetyper(Module& module, const Typing& typing);
  // For one body after another. `outer` must not change meanwhile.
  explicit ConstantRetyper(const ConstantRetyper* outer);
  void Start(Body& body);

  // The new id of an old constant that holds only numbers; else none.
  ValueId CopyOf(ValueId constant) const { return OwnerOf(constant).copies_[constant.index()]; }
  // An old constant or a global, as a `wanted`. If that is none, its definition gives its type.
  ValueId Retype(ValueId value, TypeId wanted = {});
  // The same for each value that metadata wraps.
  void RetypeWrapped(MetadataPool& metadata);

  // A global's type, or the plain type of an old constant.
  TypeId RoughTypeOf(ValueId value) const;
  // A pointer, or vector of pointers, that differs from `pointer` only in its pointee.
  TypeId WithPointee(TypeId pointer, TypeId pointee) const;
  // The operands of a getelementptr from a new value to its first member, or to the first member of
  // that, and so on. Empty if none gives a `wanted`.
  std::span<const ValueId> PathToFirstMember(ValueId pointer, TypeId wanted);

  uint64_t cast_count() const { return cast_count_; }

 private:
  struct Frame {
    ValueId old;
    TypeId wanted;
    size_t first_operand;  // In `operands_`.
  };

  const ConstantRetyper& OwnerOf(ValueId constant) const {
    return outer_ != nullptr && constant.kind() == ValueKind::kModuleConstant ? *outer_ : *this;
  }
  ConstantView Old(ValueId constant) const { return OwnerOf(constant).old_[constant.index()]; }
  TypeId PlainOf(TypeId old) const { return typing_.types[Plain(old)]; }
  TypeId SourceOf(ValueId gep) const;
  bool IsIdleCast(ConstantView constant) const;

  void TakePool(ConstantPool& pool, Owner owner);
  // None if it has yet to be made.
  ValueId Lookup(ValueId value, TypeId wanted) const;
  TypeId WantedOfOperand(const Frame& frame, uint32_t position) const;
  ValueId Make(const Frame& frame, std::span<const ValueId> operands);
  ValueId MakeExpression(const Frame& frame, std::span<const ValueId> operands);
  ValueId Cast(ValueId value, TypeId wanted);

  const Module& module_;
  const Typing& typing_;
  const ConstantRetyper* outer_ = nullptr;
  IrView ir_;
  absl::StatusOr<DataLayout> layout_;
  ConstantPool old_{Owner::kModule};
  ConstantPool* pool_ = nullptr;
  size_t first_value_ = 0;  // In `typing_`.
  std::vector<ValueId> copies_;
  RetypedValues made_;
  ValueId zero_;
  std::vector<Frame> frames_;
  std::vector<ValueId> operands_;
  std::vector<ValueId> path_;
  uint64_t cast_count_ = 0;
};

// The first field or element of an aggregate; else none.
TypeId FirstMemberOf(const Type& type);

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_CONSTANT_RETYPER_H_
