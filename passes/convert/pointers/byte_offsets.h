// Optimisers since LLVM 19 count offsets in bytes, which hides the types that inference needs.

#ifndef PASSES_CONVERT_POINTERS_BYTE_OFFSETS_H_
#define PASSES_CONVERT_POINTERS_BYTE_OFFSETS_H_

#include <cstdint>
#include <utility>
#include <vector>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::convert::pointers {

// Makes such a getelementptr name a member of its base, if the base's definition gives its type.
// Otherwise it counts in elements of the type that is loaded or stored there, if that is exact.
//
//   %at = getelementptr i8, ptr %slot, i64 8   =>   %at = getelementptr %S, ptr %slot, i64 0, i32 1
class ByteOffsetRestorer {
 public:
  // `layout` has only what is certain.
  ByteOffsetRestorer(const Module& module, DataLayout layout)
      : module_(module), layout_(std::move(layout)), ir_(module) {}

  void Run(Body& body);
  // The module's pool, before any body.
  void Run(ConstantPool& pool);

 private:
  // The bytes that its one index counts in; 0 for any other instruction.
  uint64_t StrideOf(InstId inst);
  // None if its definition does not say.
  TypeId PointeeOf(ValueId pointer) const;
  // Fills `indices_`, if that many bytes lead to a member of `whole`.
  bool FindMember(TypeId whole, ValueId index);
  void CountElements(InstId gep, TypeId element);
  void Replace(InstId gep, TypeId source);
  std::vector<ValueId> WithIndices(ValueId base, ConstantPool& pool) const;

  const Module& module_;
  DataLayout layout_;
  Body* body_ = nullptr;
  IrView ir_;
  std::vector<InstId> geps_;
  IdMap<InstId, TypeId> accessed_;
  std::vector<std::pair<TypeId, uint64_t>> indices_;
};

}  // namespace cfgkit::convert::pointers

#endif  // PASSES_CONVERT_POINTERS_BYTE_OFFSETS_H_
