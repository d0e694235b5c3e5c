#include "passes/convert/atomics.h"

#include <array>
#include <bit>
#include <string>

#include "cfg/ir/inst_views.h"
#include "passes/convert/intrinsics/expansions.h"

namespace cfgkit::convert {
namespace {

// None if no integer is a cast of it, or none that an atomic may have.
TypeId AtomicIntegerFor(Emitter& out, TypeId type) {
  const std::optional<TypeLayout> layout = out.conversion().layout().LayoutOf(type);
  const bool holds_pointers = out.types()[type].is_vector() && out.ScalarOf(type).is_pointer();
  if (!layout || holds_pointers || layout->bits < 8 || !std::has_single_bit(layout->bits))
    return {};
  return out.types().Integer(layout->bits);
}

ValueId Reinterpret(Emitter& out, ValueId value, TypeId type) {
  const Type& from = out.types()[out.TypeOf(value)];
  if (out.TypeOf(value) == type) return value;
  const bool to_pointer = out.types()[type].is_pointer();
  const Opcode opcode = from.is_pointer() == to_pointer ? Opcode::kBitCast
                        : to_pointer                    ? Opcode::kIntToPtr
                                                        : Opcode::kPtrToInt;
  return out.Cast(opcode, value, type);
}

// What an atomicrmw stores. `old` and `value` are stable.
Expanded NextValue(Emitter& out, RmwOperation operation, ValueId old, ValueId value) {
  using enum RmwOperation;
  const TypeId type = out.TypeOf(old);
  const auto binary = [&](Opcode opcode) { return out.Binary(opcode, old, value); };
  switch (operation) {
    case kXchg:
      return value;
    case kAdd:
      return binary(Opcode::kAdd);
    case kSub:
      return binary(Opcode::kSub);
    case kAnd:
      return binary(Opcode::kAnd);
    case kNand:
      return out.Binary(Opcode::kXor, binary(Opcode::kAnd), out.AllOnes(type));
    case kOr:
      return binary(Opcode::kOr);
    case kXor:
      return binary(Opcode::kXor);
    case kMax:
    case kMin:
      return EmitIntegerExtreme(out, operation == kMax ? Predicate::kSgt : Predicate::kSlt, old,
                                value);
    case kUMax:
    case kUMin:
      return EmitIntegerExtreme(out, operation == kUMax ? Predicate::kUgt : Predicate::kUlt, old,
                                value);
    case kFAdd:
      return binary(Opcode::kFAdd);
    case kFSub:
      return binary(Opcode::kFSub);
    case kFMax:
    case kFMin:
      return out.CallOverload(operation == kFMax ? "llvm.maxnum" : "llvm.minnum", {old, value});
    case kFMaximum:
    case kFMinimum:
      return EmitFloatExtreme(out, operation == kFMaximum, old, value);
    case kFMaximumNum:
    case kFMinimumNum:
      return EmitNumberExtreme(out, operation == kFMaximumNum, old, value);
    case kUIncWrap: {
      const ValueId next = out.Binary(Opcode::kAdd, old, out.Integer(type, 1));
      return out.Select(out.Compare(Predicate::kUlt, old, value), next, out.Null(type));
    }
    case kUDecWrap: {  // One less than zero is not below any value.
      const ValueId next = out.Binary(Opcode::kSub, old, out.Integer(type, 1));
      return out.Select(out.Compare(Predicate::kUlt, next, value), next, value);
    }
    case kUSubCond:
    case kUSubSat: {
      const ValueId next = binary(Opcode::kSub);
      return out.Select(out.Compare(Predicate::kUge, old, value), next,
                        operation == kUSubCond ? old : out.Null(type));
    }
  }
  return std::nullopt;
}

Ordering FailureOrderingFor(Ordering success) {
  if (success == Ordering::kRelease) return Ordering::kMonotonic;
  return success == Ordering::kAcquireRelease ? Ordering::kAcquire : success;
}

void RefuseAtomic(Emitter& out, InstId inst) {
  const std::string_view opcode = InfoOf(out.body().opcode(inst)).spelling;
  out.conversion().report().Refuse(out.body().function(),
                                   "an atomic " + std::string(opcode) + " of this type");
}

}  // namespace

void FitAtomic(Conversion& conversion, Body& body, InstId id) {
  Inst& inst = body.mutable_inst(id);
  if (inst.opcode == Opcode::kLoad || inst.opcode == Opcode::kStore || !conversion.Before(13))
    return;
  // Until then they had the alignment of their size, and a failure could not order more than a
  // success.
  const auto layout =
      conversion.layout().LayoutOf(AccessedType(IrView(conversion.module(), body), id));
  if (inst.alignment() != Alignment::kUnspecified && layout &&
      BytesOf(inst.alignment()) < layout->store_bytes) {
    conversion.report().Refuse(body.function(),
                               "an atomic operation that is aligned to less than its size");
  }
  Ordering ordering = inst.ordering();
  if (inst.opcode == Opcode::kCmpXchg && inst.failure_ordering() > FailureOrderingFor(ordering)) {
    const bool adds_acquire =
        ordering == Ordering::kRelease && inst.failure_ordering() == Ordering::kAcquire;
    ordering = adds_acquire ? Ordering::kAcquireRelease : inst.failure_ordering();
  }
  inst.set_access(Alignment::kUnspecified, ordering, inst.sync_scope());
}

bool NeedsOtherType(const Conversion& conversion, const IrView& ir, InstId id) {
  const Inst& inst = ir.body().inst(id);
  const Type& type = ir.types()[AccessedType(ir, id)];
  if (inst.opcode == Opcode::kCmpXchg) return inst.has_flag(kBareResult);
  if (inst.opcode != Opcode::kAtomicRmw) return type.is_vector() && conversion.Before(22);
  if (inst.rmw_operation() != RmwOperation::kXchg || type.is_integer()) return false;
  return conversion.Before(type.is_vector() ? 23 : type.is_pointer() ? 15 : 9);
}

void ChangeAtomicType(Emitter& out, InstId id) {
  Inst inst = out.body().inst(id);
  std::vector<ValueId> operands(out.body().operands(id).begin(), out.body().operands(id).end());
  if (inst.opcode == Opcode::kCmpXchg) {
    inst.flags &= ~kBareResult;
    inst.type = out.types().Struct(std::array{inst.type, kInt1Type});
    return out.Replace(id, out.ExtractValue(out.Add(inst, operands), 0));
  }
  const TypeId type = AccessedType(out.ir(), id);
  const TypeId integer = AtomicIntegerFor(out, type);
  if (!integer) return RefuseAtomic(out, id);
  operands[0] = out.AddressAs(operands[0], integer);
  if (operands.size() > 1) operands[1] = Reinterpret(out, operands[1], integer);
  if (inst.has_result()) inst.type = integer;
  if (inst.opcode == Opcode::kAtomicRmw) inst.flags &= ~kElementwise;
  const InstId access = out.Add(inst, operands);
  out.Replace(id, inst.has_result() ? Reinterpret(out, access, type) : ValueId());
}

bool NeedsExchangeLoop(const Conversion& conversion, const IrView& ir, InstId id) {
  const Inst& inst = ir.body().inst(id);
  if (inst.opcode != Opcode::kAtomicRmw || inst.rmw_operation() == RmwOperation::kXchg)
    return false;
  const RmwInfo& info = *FindInfo(inst.rmw_operation());
  if (conversion.Lacks(info.needs)) return true;
  if (!ir.types()[inst.type].is_vector()) return false;
  const bool is_plain_float = info.operand == RmwOperand::kFloat && !inst.has_flag(kElementwise);
  return is_plain_float ? conversion.Before(19) : conversion.Lacks(Feature::kVectorAtomics);
}

void ExpandToExchangeLoop(Emitter& out, BlockId block, uint32_t position) {
  Body& body = out.body();
  const InstId id = body.insts(block)[position];
  const Inst inst = body.inst(id);
  const TypeId integer = AtomicIntegerFor(out, inst.type);
  const uint64_t bytes = integer ? out.types()[integer].bits / 8 : 0;
  const Alignment alignment =
      inst.alignment() == Alignment::kUnspecified ? AlignmentOf(bytes) : inst.alignment();
  if (!integer || (inst.has_flag(kElementwise) && BytesOf(alignment) < bytes))
    return RefuseAtomic(out, id);

  const BlockId retry = out.AddBlockAfter(block, body.has_names() ? "retry" : "");
  const BlockId rest = out.SplitBlock(block, position + 1);
  out.EraseTerminator(block);
  body.SetInsts(block, body.insts(block).first(position));
  out.InsertAtEnd(block);
  out.SetLocation(body.location_of(id));
  const ValueId address = out.AddressAs(body.operand(id, 0), integer);
  const ValueId value = out.Stable(body.operand(id, 1));
  // A wrong guess only costs a turn. NVPTX may have no atomic load, and a plain one could race.
  ValueId first = out.Null(integer);
  if (!out.conversion().is_for_nvptx()) {
    first = out.Load(integer, address, alignment);
    body.mutable_inst(first.inst()).set_access(alignment, Ordering::kMonotonic, inst.sync_scope());
  }
  out.Jump(retry);

  out.InsertAtEnd(retry);
  const InstId seen = out.Phi(retry, integer, {&first, 1});
  out.NoteDefined(seen);
  const ValueId old = Reinterpret(out, seen, inst.type);
  const Expanded next = NextValue(out, inst.rmw_operation(), old, value);
  if (!next) RefuseAtomic(out, id);
  Inst exchange = {.opcode = Opcode::kCmpXchg,
                   .flags = static_cast<uint8_t>(inst.flags & kVolatile),
                   .detail = inst.detail,
                   .type = out.types().Struct(std::array{integer, kInt1Type})};
  exchange.set_failure_ordering(FailureOrderingFor(inst.ordering()));
  const InstId pair = out.Add(
      exchange, std::array{address, ValueId(seen), Reinterpret(out, next.value_or(old), integer)});
  const InstId found = out.ExtractValue(pair, 0);
  out.Branch(out.ExtractValue(pair, 1), rest, retry);
  out.SetPhiInput(seen, body.out_edges(retry)[1], found);
  out.Replace(id, old);
}

}  // namespace cfgkit::convert
