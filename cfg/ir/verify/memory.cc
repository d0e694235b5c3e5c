#include "cfg/ir/verify/memory.h"

#include <algorithm>
#include <bit>
#include <span>

#include "cfg/ir/stack_space.h"
#include "cfg/ir/verify/operations.h"

namespace cfgkit::verify {
namespace {

Fault CheckOrdering(const Module& module, const Inst& inst) {
  const Ordering ordering = inst.ordering();
  if (ordering > Ordering::kSequential) return "its ordering is unknown";
  if (inst.sync_scope() >= module.sync_scopes().size())
    return "its synchronisation scope is unknown";
  bool allowed = ordering >= Ordering::kMonotonic;
  if (inst.opcode == Opcode::kLoad || inst.opcode == Opcode::kStore) {
    const Ordering other_way =
        inst.opcode == Opcode::kLoad ? Ordering::kRelease : Ordering::kAcquire;
    allowed = ordering != other_way && ordering != Ordering::kAcquireRelease;
  } else if (inst.opcode == Opcode::kFence) {
    allowed = ordering >= Ordering::kAcquire;
  } else if (inst.opcode == Opcode::kCmpXchg) {
    const Ordering failure = inst.failure_ordering();
    allowed = allowed && (failure == Ordering::kMonotonic || failure == Ordering::kAcquire ||
                          failure == Ordering::kSequential);
  } else if (inst.has_flag(kElementwise)) {
    allowed = allowed && ordering != Ordering::kSequential;
  }
  return Require(allowed, "it cannot have this ordering");
}

bool SuitsAtomic(const Context& context, const Inst& inst, TypeId id) {
  const TypeTable& types = context.module().types();
  const Type& type = types[id];
  const Type& scalar = types[types.ScalarOf(id)];
  const bool is_number_or_pointer = scalar.bits != 0 || scalar.is_pointer();
  if (inst.opcode == Opcode::kCmpXchg) return type.is_integer() || type.is_pointer();
  if (inst.opcode != Opcode::kAtomicRmw) return is_number_or_pointer;
  if (type.scalable || (inst.has_flag(kElementwise) && !type.is_vector())) return false;
  const bool has_scalars = !type.is_vector() || inst.has_flag(kElementwise);
  switch (FindInfo(inst.rmw_operation())->operand) {
    case RmwOperand::kInteger:
      return scalar.is_integer() &&
             (has_scalars || context.module().dialect().Has(Feature::kVectorAtomics));
    case RmwOperand::kFloat:
      return scalar.is_float();
    case RmwOperand::kScalar:
      return is_number_or_pointer && !scalar.is_byte() && has_scalars;
  }
  return false;
}

Fault CheckAtomic(const Context& context, const Inst& inst, TypeId accessed) {
  if (const Fault fault = CheckOrdering(context.module(), inst)) return fault;
  if (!SuitsAtomic(context, inst, accessed)) return "this atomic operation cannot have its type";
  const TypeTable& types = context.module().types();
  const Type& scalar = types[types.ScalarOf(accessed)];
  const uint64_t lanes = types[accessed].is_vector() ? types[accessed].length : 1;
  const uint64_t bits = lanes * (scalar.is_pointer() ? 8 : scalar.bits);
  return Require(bits >= 8 && std::has_single_bit(bits),
                 "an atomic access is not of a power of two bytes");
}

Fault CheckCmpXchgTypes(const IrView& ir, const Inst& inst, std::span<const ValueId> operands) {
  const TypeId pair[] = {ir.TypeOf(operands[1]), kInt1Type};
  const bool result_fits = inst.has_flag(kBareResult)
                               ? inst.type == pair[0]
                               : std::ranges::equal(ir.types()[inst.type].members, pair);
  return Require(pair[0] == ir.TypeOf(operands[2]) && result_fits,
                 "its operands and result differ in type");
}

}  // namespace

Fault CheckAlloca(Context& context, const IrView& ir, InstId id, TypeId allocated) {
  const TypeTable& types = ir.types();
  const Inst& inst = ir.body().inst(id);
  const ValueId count = ir.body().operand(id, 0);
  if (!types[ir.TypeOf(count)].is_integer()) return "its count is not an integer";
  if (inst.alignment() > Alignment::kLargest) return "its alignment is too large";
  const TypeTraits traits = context.TraitsOf(allocated);
  if (traits.is_unsized || (traits.is_never_local && context.Since(20)) ||
      !MayPointTo(types, inst.type, allocated) ||
      (types[allocated].kind == TypeKind::kX86Amx && !context.is_bitcode())) {
    return "its result is not a pointer to a type that can be allocated";
  }
  if (inst.has_flag(kSwiftError) && (!types[allocated].is_pointer() || ir.AsInteger(count) != 1)) {
    return "a swifterror slot does not hold one pointer";
  }
  if (!internal::IsAmdGpu(context.gpu()) || !context.Since(21)) return {};
  return Require(types[inst.type].address_space == internal::kAmdPrivateSpace,
                 "on AMDGPU the stack is address space 5");
}

Fault CheckAccess(Context& context, const IrView& ir, InstId id) {
  const Inst& inst = ir.body().inst(id);
  const std::span<const ValueId> operands = ir.body().operands(id);
  if (inst.alignment() > Alignment::kLargest) return "its alignment is too large";
  if (inst.has_result() == (inst.opcode == Opcode::kStore || inst.opcode == Opcode::kFence)) {
    return inst.has_result() ? "it has a result" : "it has no result";
  }
  if (inst.opcode == Opcode::kFence) return CheckOrdering(ir.module(), inst);
  const TypeId accessed = inst.opcode == Opcode::kLoad ? inst.type : ir.TypeOf(operands[1]);
  if (!MayPointTo(ir.types(), ir.TypeOf(operands[0]), accessed)) {
    return "its address is not a pointer to the type that it accesses";
  }
  if (context.TraitsOf(accessed).is_unsized) return "it accesses a type that has no size";
  if (inst.opcode == Opcode::kAtomicRmw) {
    if (FindInfo(inst.rmw_operation()) == nullptr) return "its operation is unknown";
    if (inst.type != accessed) return "its operand and result differ in type";
  } else if (inst.opcode == Opcode::kCmpXchg) {
    if (const Fault fault = CheckCmpXchgTypes(ir, inst, operands)) return fault;
  } else if (inst.ordering() == Ordering::kNotAtomic) {
    return {};
  } else if (inst.alignment() == Alignment::kUnspecified && !context.is_bitcode()) {
    return "an atomic load or store has no alignment";
  }
  return CheckAtomic(context, inst, accessed);
}

}  // namespace cfgkit::verify
