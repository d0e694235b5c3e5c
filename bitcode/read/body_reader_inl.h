// The steps of BodyReader that run for every operand and instruction, and so must be inlined.

#ifndef BITCODE_READ_BODY_READER_INL_H_
#define BITCODE_READ_BODY_READER_INL_H_

#include <cstddef>
#include <cstdint>
#include <span>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/operators.h"

namespace cfgkit::read {

// A relative operand counts back from the next value, modulo 2^32.
CFGKIT_STEP uint32_t BodyReader::ValueNumber(uint32_t stored) const {
  return relative_mask_ != 0 ? values_.size() - stored : stored;
}

CFGKIT_STEP ValueId BodyReader::ValueAt(uint32_t number) {
  if (number < values_.size()) [[likely]] {
    return values_[number].id;
  }
  return LaterValue(number);
}

CFGKIT_STEP const TypedValue* BodyReader::FindValue(uint64_t stored) const {
  const uint64_t count = values_.size() & relative_mask_;
  if (count - stored >= count) [[unlikely]] {
    return nullptr;
  }
  const TypedValue* const value = values_.begin() + (count - stored);
  if (value == nullptr) __builtin_unreachable();
  return value;
}

CFGKIT_STEP ValueId BodyReader::ValueOf(uint64_t stored) {
  const TypedValue* const value = FindValue(stored);
  return value != nullptr ? value->id : UnusualValue(stored).id;
}

CFGKIT_STEP ValueId BodyReader::TakeValue(Operands& in) { return ValueOf(in.Take()); }

CFGKIT_STEP TypedValue BodyReader::TakeTypedValue(Operands& in) {
  const uint64_t stored = in.Take();
  if (const TypedValue* const value = FindValue(stored)) return *value;
  const TypedValue unusual = UnusualValue(stored);
  return {unusual.id, unusual.type ? unusual.type : in.TakeType()};
}

inline ValueId BodyReader::MetadataOperand(uint64_t number) {
  const MetadataReader::Local local = metadata_.LocalAt(number);
  switch (local.kind) {
    case MetadataReader::Local::Kind::kEntry:
      return ValueId::Metadata(metadata_.Reference(number));
    case MetadataReader::Local::Kind::kValue:
      return ValueAt(local.start);
    case MetadataReader::Local::Kind::kArgList:
      return ArgListOperand(local);
  }
  return {};
}

CFGKIT_STEP BlockId BodyReader::TakeBlock(Operands& in) {
  return BlockId(in_.Below(in.Take(), block_count_, "block"));
}

CFGKIT_STEP void BodyReader::TakeEdge(Operands& in) { filler_.AddEdge(TakeBlock(in)); }

CFGKIT_STEP void BodyReader::TakeCountedEdges(Operands& in) {
  for (uint64_t count = in.Take(); count > 0 && in_.ok(); --count) TakeEdge(in);
}

CFGKIT_STEP uint8_t BodyReader::CheckFlags(Opcode opcode, uint64_t stored) {
  const uint8_t usual = usual_flags_[static_cast<int>(opcode)];
  if ((stored & ~uint64_t{usual}) == 0) [[likely]] {
    return stored;
  }
  return DecodeUnusualFlags(opcode, stored);
}

CFGKIT_STEP uint8_t BodyReader::TakeFlags(Operands& in, Opcode opcode) {
  return CheckFlags(opcode, in.TakeOptional());
}

CFGKIT_STEP void BodyReader::TakeOrdering(Operands& in, Inst& inst, Alignment alignment) {
  const Ordering ordering = in_.AsEnum(in.Take(), Ordering::kSequential, "atomic ordering");
  const uint32_t scope = in_.Below(in.Take(), numbering_.sync_scopes.size(), "sync scope");
  inst.set_access(alignment, ordering, numbering_.sync_scopes[scope]);
}

CFGKIT_STEP void BodyReader::Number(InstId id, TypeId type) {
  last_inst_ = id;
  values_.PushIf(type != kVoidType, {id, type});
}

CFGKIT_STEP void BodyReader::Emit(Inst inst, ValueId first, ValueId second) {
  Number(filler_.AddInline(inst, first, second), inst.type);
}

CFGKIT_STEP void BodyReader::EmitPooled(Inst inst, uint32_t immediate_count) {
  const size_t operand_count = filler_.pending().size() - immediate_count;
  if (operand_count > Body::kMaxOperands || immediate_count > Body::kMaxImmediates) {
    return FailTooManyOperands(operand_count);
  }
  Number(filler_.AddPooled(inst, immediate_count), inst.type);
}

CFGKIT_STEP void BodyReader::EmitTernary(Inst inst, ValueId first, ValueId second, ValueId third) {
  ValueId* const out = filler_.AddOperands(3);
  out[0] = first;
  out[1] = second;
  out[2] = third;
  Number(filler_.AddPooled(inst, 0), inst.type);
}

}  // namespace cfgkit::read

#endif  // BITCODE_READ_BODY_READER_INL_H_
