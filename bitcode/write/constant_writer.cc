#include "bitcode/write/constant_writer.h"

#include "bitcode/record_layouts.h"
#include "bitcode/write/flags.h"

namespace cfgkit::write {

using layout::EncodeSigned;

void ConstantWriter::Write(const IrView& ir) {
  const ConstantPool& pool = ir.has_body() ? ir.body().constants() : ir.module().constants();
  const bool adds_one = ir.has_body() ? AddsOne(ir.body()) : numbering_.index_of_one == pool.size();
  if (pool.size() == 0 && !adds_one) return;
  ir_ = ir;
  type_ = {};
  out_.EnterShared(block_id::kConstants);
  for (uint32_t index = 0; index < pool.size(); ++index) {
    SetType(pool[index].type());
    WriteConstant(pool[index]);
  }
  if (adds_one) {
    SetType(kInt32Type);
    (out_ << EncodeSigned(1)).Emit(constant_code::kInteger);
  }
  out_.End();
}

void ConstantWriter::SetType(TypeId type) {
  if (type == type_) return;
  type_ = type;
  out_.Write<constant_code::kSetType>(types_[type]);
}

void ConstantWriter::WriteConstant(ConstantView constant) {
  switch (constant.kind()) {
    case ConstantKind::kNull:
      return out_.Emit<constant_code::kNull>();
    case ConstantKind::kUndef:
      return out_.Emit(constant_code::kUndef);
    case ConstantKind::kPoison:
      return out_.Emit(constant_code::kPoison);
    case ConstantKind::kScalar:
    case ConstantKind::kWideScalar: {
      const Type& scalar = ir_.types()[ir_.types().ScalarOf(type_)];
      return scalar.is_float() ? WriteFloat(constant, scalar) : WriteInteger(constant, scalar);
    }
    case ConstantKind::kData:
      return WriteData(constant);
    case ConstantKind::kAggregate:
      if (constant.operands().empty()) return out_.Emit(constant_code::kNull);
      AddValues(constant.operands());
      return out_.Emit<constant_code::kAggregate>();
    case ConstantKind::kExpression:
      return WriteExpression(constant);
    case ConstantKind::kBlockAddress:
      return WriteBlockAddress(constant);
    case ConstantKind::kDsoLocalEquivalent:
      AddWithType(constant.operands()[0]);
      return out_.Emit(constant_code::kDsoLocalEquivalent);
    case ConstantKind::kNoCfi:
      AddWithType(constant.operands()[0]);
      return out_.Emit(constant_code::kNoCfi);
    case ConstantKind::kPtrAuth:
      AddValues(constant.operands());
      return out_.Emit(constant.operands().size() > 4 ? constant_code::kPtrauth2
                                                      : constant_code::kPtrauth);
    case ConstantKind::kInlineAsm:
      return WriteInlineAsm(constant.inline_asm());
  }
}

void ConstantWriter::WriteInteger(ConstantView constant, const Type& type) {
  const bool is_wide = constant.kind() == ConstantKind::kWideScalar;
  if (type.bits <= 64) {
    const uint64_t value =
        EncodeSigned(SignExtend(is_wide ? constant.word(0) : constant.scalar(), type.bits));
    if (type.is_byte()) return (out_ << value).Emit(constant_code::kByte);
    return out_.Write<constant_code::kInteger>(value);
  }
  uint32_t words = is_wide ? constant.bytes().size() / sizeof(uint64_t) : 1;
  while (words > 1 && constant.word(words - 1) == 0) --words;
  for (uint32_t index = 0; index < words; ++index) out_ << EncodeSigned(constant.word(index));
  out_.Emit(type.is_byte() ? constant_code::kWideByte : constant_code::kWideInteger);
}

void ConstantWriter::WriteFloat(ConstantView constant, const Type& type) {
  const uint64_t low = constant.word(0);
  if (type.kind == TypeKind::kX86Fp80) {  // The high 64 bits, and then the low 16.
    out_ << (constant.word(1) << 48 | low >> 16) << (low & 0xFFFF);
  } else {
    out_ << low;
    if (type.bits > 64) out_ << constant.word(1);
  }
  out_.Emit<constant_code::kFloat>();
}

void ConstantWriter::WriteData(ConstantView constant) {
  const std::string_view bytes = constant.bytes();
  const Type& type = ir_.types()[type_];
  if (bytes.empty()) return out_.Emit(constant_code::kNull);
  if (ir_.types()[type.element].bits == 8 && !type.is_vector()) {
    if (bytes.size() == 1 || bytes.back() != '\0') return out_.Emit<constant_code::kString>(bytes);
    return out_.Emit<constant_code::kCstring>(bytes.substr(0, bytes.size() - 1));
  }
  const uint32_t element_bytes = ir_.types()[type.element].bits / 8;
  const std::span<uint64_t> elements = out_.Extend(bytes.size() / element_bytes);
  for (size_t index = 0; index < elements.size(); ++index) {
    elements[index] = constant.element(index, element_bytes);
  }
  out_.Emit<constant_code::kData>();
}

void ConstantWriter::WriteBlockAddress(ConstantView constant) {
  const ValueId function = constant.operands()[0];
  const auto block = numbering_.addressed_blocks.find({function.global(), constant.block_label()});
  if (block == numbering_.addressed_blocks.end()) {
    const ValueId one = ir_.has_body()
                            ? ValueId::Constant(Owner::kBody, ir_.body().constants().size())
                            : ValueId::Constant(Owner::kModule, numbering_.index_of_one);
    out_ << InfoOf(Opcode::kIntToPtr).code << types_[kInt32Type] << values_[one];
    return out_.Emit(constant_code::kCast);
  }
  AddWithType(function);
  (out_ << block->second).Emit(constant_code::kBlockAddress);
}

void ConstantWriter::WriteInlineAsm(const InlineAsm& assembly) {
  uint32_t code = constant_code::kInlineAsmOld2;
  if (numbering_.version >= Llvm(14) || !ir_.types()[type_].element) {
    code = constant_code::kInlineAsm;
    out_ << types_[assembly.function_type];
  } else if (numbering_.version >= Llvm(13) || (assembly.flags & InlineAsm::kUnwind) != 0) {
    code = constant_code::kInlineAsmOld3;
  }
  (out_ << assembly.flags << assembly.text.size()).AddText(assembly.text);
  (out_ << assembly.constraints.size()).Emit(code, assembly.constraints);
}

void ConstantWriter::WriteExpression(ConstantView constant) {
  const Expression expression = constant.expression();
  const std::span<const ValueId> operands = constant.operands();
  const uint8_t code = InfoOf(expression.opcode).code;
  switch (expression.opcode) {
    case Opcode::kGetElementPtr:
      return WriteGep(expression, operands);
    case Opcode::kICmp:
    case Opcode::kFCmp:
      AddWithType(operands[0]);
      return (out_ << values_[operands[1]] << expression.predicate).Emit(constant_code::kCmp);
    case Opcode::kSelect:
      AddValues(operands);
      return out_.Emit(constant_code::kSelect);
    case Opcode::kExtractElement:
      AddWithType(operands[0]);
      AddWithType(operands[1]);
      return out_.Emit(constant_code::kExtractElement);
    case Opcode::kInsertElement:
      AddValues(operands.first(2));
      AddWithType(operands[2]);
      return out_.Emit(constant_code::kInsertElement);
    case Opcode::kShuffleVector: {
      const TypeId input = ir_.TypeOf(operands[0]);
      if (input != type_) out_ << types_[input];
      AddValues(operands);
      return out_.Emit(input != type_ ? constant_code::kShuffleVectorEx
                                      : constant_code::kShuffleVector);
    }
    case Opcode::kFNeg:
      return (out_ << code << values_[operands[0]]).Emit(constant_code::kUnop);
    default:
      out_ << code;
  }
  if (IsCast(expression.opcode)) {
    AddWithType(operands[0]);
    return out_.Emit<constant_code::kCast>();
  }
  AddValues(operands);
  if (expression.flags != 0) {
    out_ << EncodeFlags(expression.opcode, expression.flags, numbering_.version);
  }
  out_.Emit(constant_code::kBinop);
}

void ConstantWriter::WriteGep(const Expression& expression, std::span<const ValueId> operands) {
  const InRange& range = expression.in_range;
  const bool in_bounds = expression.flags == kGepInBounds;
  uint32_t code = in_bounds ? constant_code::kInboundsGep : constant_code::kGepOld;
  out_ << types_[expression.source_type];
  if (range.form == InRange::Form::kIndex) {
    code = constant_code::kGepInrangeIndex;
    out_ << (uint64_t{range.index} << 1 | uint64_t{in_bounds});
  } else if (range.form == InRange::Form::kOffsets) {
    code = constant_code::kGepInrange;
    out_ << expression.flags << range.bit_width << EncodeSigned(range.lower)
         << EncodeSigned(range.upper);
  } else if (numbering_.version >= Llvm(19) || (expression.flags != 0 && !in_bounds)) {
    code = constant_code::kGep;
    out_ << expression.flags;
  }
  for (const ValueId operand : operands) AddWithType(operand);
  if (code == constant_code::kInboundsGep) return out_.Emit<constant_code::kInboundsGep>();
  out_.Emit(code);
}

void ConstantWriter::AddValues(std::span<const ValueId> values) {
  for (const ValueId value : values) out_ << values_[value];
}

}  // namespace cfgkit::write
