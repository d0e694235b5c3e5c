// The typing rules of the operations that may be either instructions or constant expressions.

#ifndef CFG_IR_VERIFY_OPERATIONS_H_
#define CFG_IR_VERIFY_OPERATIONS_H_

#include <span>

#include "cfg/ir/inst.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Whether `pointer` is an opaque pointer, or a typed one to `pointee`.
bool MayPointTo(const TypeTable& types, TypeId pointer, TypeId pointee);

// Whether an instruction or constant can have this type.
bool HoldsValues(const Type& type);
// Whether memory can hold it.
inline bool CanBeMember(const Type& type) {
  return HoldsValues(type) && type.kind != TypeKind::kToken;
}

// Whether a shufflevector's mask, a vector of i32, is a constant that picks lanes of two `input`s.
bool MaskFits(const IrView& ir, ValueId mask, const Type& input);

// Checks arithmetic, casts, compares, select, getelementptr and the vector operations; any other
// opcode is a fault. The operands must exist.
Fault CheckOperation(Context& context, const IrView& ir, const Inst& inst,
                     std::span<const ValueId> operands, TypeId gep_source_type);

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_OPERATIONS_H_
