#include "cfg/ir/verify/operations.h"

#include <algorithm>

#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/type_traits.h"

namespace cfgkit::verify {
namespace {

class OperationChecker {
 public:
  OperationChecker(Context& context, const IrView& ir, const Inst& inst,
                   std::span<const ValueId> operands)
      : context_(context), ir_(ir), types_(ir.types()), inst_(inst), operands_(operands) {}

  Fault Check(TypeId gep_source_type) const {
    if (IsBinary(inst_.opcode)) return CheckArithmetic(2);
    if (IsCast(inst_.opcode)) return CheckCast();
    switch (inst_.opcode) {
      case Opcode::kFNeg:
        return CheckArithmetic(1);
      case Opcode::kICmp:
      case Opcode::kFCmp:
        return CheckCompare();
      case Opcode::kSelect:
        return CheckSelect();
      case Opcode::kGetElementPtr:
        return CheckGep(gep_source_type);
      case Opcode::kExtractElement:
        return CheckExtractElement();
      case Opcode::kInsertElement:
        return CheckInsertElement();
      case Opcode::kShuffleVector:
        return CheckShuffle();
      default:
        return "its opcode cannot be used here";
    }
  }

 private:
  TypeId TypeOf(size_t position) const { return ir_.TypeOf(operands_[position]); }
  const Type& Scalar(TypeId type) const { return types_[types_.ScalarOf(type)]; }

  Fault CheckArithmetic(size_t operand_count) const {
    if (operands_.size() != operand_count) return kWrongOperandCount;
    if (TypeOf(0) != inst_.type || TypeOf(operand_count - 1) != inst_.type) {
      return "its operands and result differ in type";
    }
    if (InfoOf(inst_.opcode).opcode_class == OpcodeClass::kIntegerBinary) {
      return Require(Scalar(inst_.type).is_integer(), "its operands are not integers");
    }
    return Require(Scalar(inst_.type).is_float(), "its operands are not floating-point");
  }

  Fault CheckCast() const {
    if (operands_.size() != 1) return kWrongOperandCount;
    const bool allowed = inst_.opcode == Opcode::kBitCast
                             ? CanBitCast(TypeOf(0), inst_.type)
                             : SameShape(types_[TypeOf(0)], types_[inst_.type]) &&
                                   CanConvert(Scalar(TypeOf(0)), Scalar(inst_.type));
    return Require(allowed, "this cast cannot go between these types");
  }

  bool CanConvert(const Type& from, const Type& to) const {
    switch (inst_.opcode) {
      case Opcode::kTrunc:
        return from.is_integer() && to.is_integer() && from.bits > to.bits;
      case Opcode::kZExt:
      case Opcode::kSExt:
        return from.is_integer() && to.is_integer() && from.bits < to.bits;
      case Opcode::kFPTrunc:
        return from.is_float() && to.is_float() && from.bits > to.bits;
      case Opcode::kFPExt:
        return from.is_float() && to.is_float() && from.bits < to.bits;
      case Opcode::kFPToUI:
      case Opcode::kFPToSI:
        return from.is_float() && to.is_integer();
      case Opcode::kUIToFP:
      case Opcode::kSIToFP:
        return from.is_integer() && to.is_float();
      case Opcode::kIntToPtr:
        return from.is_integer() && to.is_pointer();
      case Opcode::kAddrSpaceCast:
        return from.is_pointer() && to.is_pointer() && from.address_space != to.address_space;
      case Opcode::kPtrToInt:
        return from.is_pointer() && to.is_integer();
      case Opcode::kPtrToAddr:
        return from.is_pointer() && to.is_integer() &&
               (context_.layout() == nullptr ||
                to.bits == context_.layout()->IndexBits(from.address_space));
      default:
        return false;
    }
  }

  bool CanBitCast(TypeId from, TypeId to) const {
    const Type& source = types_[from];
    const Type& target = types_[to];
    if (source.scalable != target.scalable) return false;
    // LLVM compares no sizes here, as those of pointers depend on the data layout.
    if (Scalar(from).is_pointer() && Scalar(to).is_byte()) return true;
    if (Scalar(from).is_byte() && Scalar(to).is_pointer()) return true;
    if (Scalar(from).is_pointer() && Scalar(to).is_pointer()) {
      // Before addrspacecast existed, bitcast did its work.
      const bool may_change_space = ir_.module().dialect().version < Llvm(3, 7);
      return Lanes(source) == Lanes(target) &&
             (may_change_space || Scalar(from).address_space == Scalar(to).address_space);
    }
    return BitSize(from) == BitSize(to) &&
           (BitSize(from) != 0 || (from == to && !source.is_aggregate()));
  }

  static uint64_t Lanes(const Type& type) { return type.is_vector() ? type.length : 1; }

  // Zero for pointers, aggregates and whatever has no fixed bits.
  uint64_t BitSize(TypeId type) const {
    if (types_[type].kind == TypeKind::kX86Mmx) return kMmxBits;
    if (types_[type].kind == TypeKind::kX86Amx) return kAmxBits;
    return Lanes(types_[type]) * Scalar(type).bits;
  }

  Fault CheckCompare() const {
    if (operands_.size() != 2) return kWrongOperandCount;
    if (TypeOf(0) != TypeOf(1)) return "its operands differ in type";
    const bool integer = inst_.opcode == Opcode::kICmp;
    const Type& scalar = Scalar(TypeOf(0));
    if (integer ? !scalar.is_integer() && !scalar.is_pointer() : !scalar.is_float()) {
      return "it cannot compare values of this type";
    }
    if (inst_.detail > UINT8_MAX || Spelling(inst_.predicate()).empty() ||
        IsIntegerPredicate(inst_.predicate()) != integer) {
      return "its predicate is not one of this opcode's";
    }
    return Require(types_.ScalarOf(inst_.type) == kInt1Type &&
                       SameShape(types_[inst_.type], types_[TypeOf(0)]),
                   "its result is not an i1 for each element");
  }

  Fault CheckSelect() const {
    if (operands_.size() != 3) return kWrongOperandCount;
    if (TypeOf(1) != inst_.type || TypeOf(2) != inst_.type) {
      return "its choices and result differ in type";
    }
    if (inst_.type == kTokenType) return "it chooses between tokens";
    const bool per_element =
        types_.ScalarOf(TypeOf(0)) == kInt1Type && SameShape(types_[TypeOf(0)], types_[inst_.type]);
    return Require(TypeOf(0) == kInt1Type || per_element, "its condition is not an i1");
  }

  Fault CheckGep(TypeId source_type) const {
    if (operands_.empty()) return kWrongOperandCount;
    if (source_type.index() >= types_.size() || !HoldsValues(types_[source_type]) ||
        !MayPointTo(types_, types_.ScalarOf(TypeOf(0)), source_type)) {
      return "its base is not a pointer to its source type";
    }
    const TypeTraits traits = context_.TraitsOf(source_type);
    if (traits.is_unsized ||
        (traits.is_scalable && types_[source_type].kind == TypeKind::kStruct)) {
      return "its source type has no size";
    }
    for (size_t position = 0; position < operands_.size(); ++position) {
      const Type& type = types_[TypeOf(position)];
      if (position != 0 && !Scalar(TypeOf(position)).is_integer()) {
        return "an index is not an integer";
      }
      if (type.is_vector() && !SameShape(type, types_[inst_.type])) {
        return "its vectors differ in length";
      }
    }
    // Asking for a typed pointer takes a lock, so compare the parts of the result instead.
    const Type& base = types_[TypeOf(0)];
    const Type& pointer = types_[inst_.type];
    if (base.is_pointer() && pointer.is_pointer() && pointer.element &&
        base.address_space == pointer.address_space &&
        pointer.element == ir_.IndexedType(source_type, operands_.subspan(1))) {
      return {};
    }
    const TypeId result = ir_.GepType(source_type, operands_[0], operands_.subspan(1));
    if (!result || (types_[result].is_vector() && !PicksOneField(source_type)))
      return "its indices do not fit its source type";
    return Require(result == inst_.type, "its result is not the pointer that its indices give");
  }

  // Whether all lanes pick the same field of each struct.
  bool PicksOneField(TypeId type) const {
    for (size_t position = 2; position < operands_.size(); ++position) {
      if (types_[type].kind == TypeKind::kStruct &&
          ir_.constant(operands_[position]).kind() == ConstantKind::kData) {
        const std::string_view bytes = ir_.constant(operands_[position]).bytes();
        if (!bytes.starts_with(bytes.substr(sizeof(uint32_t)))) return false;
      }
      type = ir_.IndexedType(type, operands_.subspan(position - 1, 2));
    }
    return true;
  }

  Fault CheckExtractElement() const {
    if (operands_.size() != 2) return kWrongOperandCount;
    const Type& vector = types_[TypeOf(0)];
    return Require(
        vector.is_vector() && vector.element == inst_.type && types_[TypeOf(1)].is_integer(),
        "it needs a vector of its result type, and an integer");
  }

  Fault CheckInsertElement() const {
    if (operands_.size() != 3) return kWrongOperandCount;
    const Type& vector = types_[inst_.type];
    return Require(vector.is_vector() && TypeOf(0) == inst_.type && TypeOf(1) == vector.element &&
                       types_[TypeOf(2)].is_integer(),
                   "it needs a vector, an element of it, and an integer");
  }

  Fault CheckShuffle() const {
    if (operands_.size() != 3) return kWrongOperandCount;
    const Type& input = types_[TypeOf(0)];
    const Type& mask = types_[TypeOf(2)];
    const Type& result = types_[inst_.type];
    if (!operands_[2].is_constant() || !mask.is_vector() || mask.element != kInt32Type) {
      return "its mask is not a constant vector of i32";
    }
    if (!input.is_vector() || TypeOf(0) != TypeOf(1) || !SameShape(mask, result) ||
        result.element != input.element || input.scalable != mask.scalable) {
      return "its vectors do not agree";
    }
    return Require(MaskFits(ir_, operands_[2], input), "its mask picks a lane that does not exist");
  }

  Context& context_;
  const IrView& ir_;
  const TypeTable& types_;
  const Inst& inst_;
  std::span<const ValueId> operands_;
};

}  // namespace

bool MayPointTo(const TypeTable& types, TypeId pointer, TypeId pointee) {
  const Type& type = types[pointer];
  return type.is_pointer() && (!type.element || type.element == pointee);
}

bool HoldsValues(const Type& type) {
  return type.kind != TypeKind::kVoid && type.kind != TypeKind::kLabel &&
         type.kind != TypeKind::kMetadata && type.kind != TypeKind::kFunction;
}

bool MaskFits(const IrView& ir, ValueId mask, const Type& input) {
  if (!mask.is_constant()) return false;
  const ConstantView lanes = ir.constant(mask);
  const uint64_t bound = input.scalable ? 1 : 2 * input.length;
  switch (lanes.kind()) {
    case ConstantKind::kScalar:
      return lanes.scalar() < bound;
    case ConstantKind::kData:
      for (size_t lane = 0; lane < lanes.bytes().size() / sizeof(uint32_t); ++lane) {
        if (lanes.element(lane, sizeof(uint32_t)) >= bound) return false;
      }
      return true;
    case ConstantKind::kAggregate:
      return std::ranges::all_of(lanes.operands(), [&](ValueId lane) {
        return Exists(ir, lane) &&
               (ir.IsUndefOrPoison(lane) || ir.AsInteger(lane).value_or(bound) < bound);
      });
    default:
      return lanes.kind() == ConstantKind::kNull || lanes.is_undef_or_poison();
  }
}

Fault CheckOperation(Context& context, const IrView& ir, const Inst& inst,
                     std::span<const ValueId> operands, TypeId gep_source_type) {
  return OperationChecker(context, ir, inst, operands).Check(gep_source_type);
}

}  // namespace cfgkit::verify
