// The steps of BodyReader that run for every operand and instruction, and so must be inlined.

#ifndef BITCODE_READ_OPERANDS_H_
#define BITCODE_READ_OPERANDS_H_

#include <cstdint>
#include <span>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/operators.h"

#define CFGKIT_STEP [[gnu::always_inline]] inline

namespace cfgkit::read {

// A relative operand counts back from the next value, modulo 2^32.
CFGKIT_STEP uint32_t BodyReader::TakeValueNumber() {
  const auto stored = static_cast<uint32_t>(in_.Take());
  return numbering_.relative_operands ? values_.size() - stored : stored;
}

CFGKIT_STEP ValueId BodyReader::ValueAt(uint32_t number) {
  if (number < values_.size()) [[likely]] {
    return values_[number].id;
  }
  has_forward_operand_ = true;
  return {ValueKind::kNone, in_.Below(number, kMaxTableSize, "value")};
}

CFGKIT_STEP ValueId BodyReader::TakeValue() { return ValueAt(TakeValueNumber()); }

CFGKIT_STEP TypedValue BodyReader::TakeTypedValue() {
  const uint32_t number = TakeValueNumber();
  if (number < values_.size()) [[likely]] {
    return values_[number];
  }
  return {ValueAt(number), in_.TakeType()};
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

CFGKIT_STEP BlockId BodyReader::TakeBlock() {
  return BlockId(in_.Below(in_.Take(), body_->block_count(), "block"));
}

CFGKIT_STEP void BodyReader::TakeEdge() { filler_.AddEdge(TakeBlock()); }

CFGKIT_STEP uint8_t BodyReader::CheckFlags(Opcode opcode, uint64_t stored) {
  const uint8_t usual = usual_flags_[static_cast<int>(opcode)];
  if ((stored & ~uint64_t{usual}) == 0) [[likely]] {
    return stored;
  }
  return DecodeUnusualFlags(opcode, stored);
}

CFGKIT_STEP uint8_t BodyReader::TakeFlags(Opcode opcode) {
  return CheckFlags(opcode, in_.TakeOptional());
}

CFGKIT_STEP void BodyReader::TakeAccess(Inst& inst, bool atomic) {
  const Alignment alignment = in_.AsAlignment(in_.Take());
  inst.flags = in_.Take() != 0 ? kVolatile : 0;
  inst.set_access(alignment);
  if (atomic) TakeAtomicAccess(inst, alignment);
}

CFGKIT_STEP void BodyReader::Number(InstId id, TypeId type) {
  last_inst_ = id;
  values_.PushIf(type != kVoidType, {id, type});
  if (has_forward_operand_) [[unlikely]] {
    NoteForwardUser(id);
  }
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
  filler_.AddOperand(first);
  filler_.AddOperand(second);
  filler_.AddOperand(third);
  Number(filler_.AddPooled(inst, 0), inst.type);
}

}  // namespace cfgkit::read

#undef CFGKIT_STEP

#endif  // BITCODE_READ_OPERANDS_H_
