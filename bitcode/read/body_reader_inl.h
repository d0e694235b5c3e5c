// The steps of BodyReader that run for every operand and instruction, and so must be inlined.

#ifndef BITCODE_READ_BODY_READER_INL_H_
#define BITCODE_READ_BODY_READER_INL_H_

#include <cstdint>
#include <span>

#include "bitcode/read/body_reader.h"
#include "bitcode/read/operators.h"

namespace cfgkit::read {

// A relative operand counts back from the next value, modulo 2^32.
[[gnu::always_inline]] inline uint32_t BodyReader::ValueNumber(uint32_t stored) const {
  if (relative_operands_) [[likely]] {
    return values_.size() - stored;
  }
  return stored;
}

[[gnu::always_inline]] inline ValueId BodyReader::ValueAt(uint32_t number) {
  if (number < values_.size()) [[likely]] {
    return values_[number].id;
  }
  return LaterValue(number);
}

[[gnu::always_inline]] inline ValueId BodyReader::TakeValue(Operands& in) {
  return ValueAt(ValueNumber(in.Take()));
}

[[gnu::always_inline]] inline TypedValue BodyReader::TakeTypedValue(Operands& in) {
  const uint32_t number = ValueNumber(in.Take());
  if (number < values_.size()) [[likely]] {
    return values_[number];
  }
  return {LaterValue(number), in.TakeType()};
}

inline ValueId BodyReader::LaterValue(uint32_t number) {
  has_forward_operand_ = true;
  return {ValueKind::kNone, in_.Below(number, kMaxTableSize, "value")};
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

[[gnu::always_inline]] inline BlockId BodyReader::TakeBlock(Operands& in) {
  return BlockId(in_.Below(in.Take(), block_count_, "block"));
}

[[gnu::always_inline]] inline void BodyReader::TakeEdge(Operands& in) {
  filler_.AddEdge(TakeBlock(in));
}

[[gnu::always_inline]] inline void BodyReader::TakeCountedEdges(Operands& in) {
  for (uint64_t count = in.Take(); count > 0 && in_.ok(); --count) TakeEdge(in);
}

[[gnu::always_inline]] inline uint8_t BodyReader::CheckFlags(Opcode opcode, uint64_t stored) {
  const uint8_t usual = usual_flags_[static_cast<int>(opcode)];
  if ((stored & ~uint64_t{usual}) == 0) [[likely]] {
    return stored;
  }
  return DecodeUnusualFlags(opcode, stored);
}

[[gnu::always_inline]] inline uint8_t BodyReader::TakeFlags(Operands& in, Opcode opcode) {
  return CheckFlags(opcode, in.TakeOptional());
}

[[gnu::always_inline]] inline void BodyReader::TakeOrdering(Operands& in, Inst& inst,
                                                            Alignment alignment) {
  const Ordering ordering = in_.AsEnum(in.Take(), Ordering::kSequential, "atomic ordering");
  const uint32_t scope = in_.Below(in.Take(), numbering_.sync_scopes.size(), "sync scope");
  inst.set_access(alignment, ordering, numbering_.sync_scopes[scope]);
}

[[gnu::always_inline]] inline void BodyReader::Number(InstId id, TypeId type) {
  last_inst_ = id;
  values_.PushIf(type != kVoidType, {id, type});
  if (has_forward_operand_) [[unlikely]] {
    NoteForwardUser(id);
  }
}

[[gnu::always_inline]] inline void BodyReader::Emit(Inst inst, ValueId first, ValueId second) {
  Number(filler_.AddInline(inst, first, second), inst.type);
}

[[gnu::always_inline]] inline void BodyReader::EmitPooled(Inst inst, uint32_t immediate_count) {
  const size_t operand_count = filler_.pending().size() - immediate_count;
  if (operand_count > Body::kMaxOperands || immediate_count > Body::kMaxImmediates) {
    return FailTooManyOperands(operand_count);
  }
  Number(filler_.AddPooled(inst, immediate_count), inst.type);
}

[[gnu::always_inline]] inline void BodyReader::EmitTernary(Inst inst, ValueId first, ValueId second,
                                                           ValueId third) {
  filler_.AddOperand(first);
  filler_.AddOperand(second);
  filler_.AddOperand(third);
  Number(filler_.AddPooled(inst, 0), inst.type);
}

}  // namespace cfgkit::read

#endif  // BITCODE_READ_BODY_READER_INL_H_
