#include "cfg/ir/constants.h"

#include <array>
#include <bit>
#include <cstring>
#include <string>

#include "cfg/support/check.h"

namespace cfgkit {
namespace {

static_assert(std::endian::native == std::endian::little, "words are copied as bytes");

// What precedes the operands of a getelementptr that has an inrange. Others have only the last.
struct GepNumbers {
  uint32_t index_or_bit_width;
  std::array<uint32_t, 2> lower;
  std::array<uint32_t, 2> upper;
  uint32_t source_type;
};
using GepWords = std::array<uint32_t, sizeof(GepNumbers) / sizeof(uint32_t)>;

// What precedes the text and constraints of inline assembly.
struct AsmHeader {
  uint32_t function_type;
  uint32_t text_size;
};

}  // namespace

ValueId ConstantPool::AddWideScalar(TypeId type, std::span<const uint64_t> words) {
  const ValueId id =
      AddData(type, {reinterpret_cast<const char*>(words.data()), words.size_bytes()});
  records_[id.index()].kind = ConstantKind::kWideScalar;
  return id;
}

ValueId ConstantPool::AddData(TypeId type, std::string_view bytes) {
  return Add({.kind = ConstantKind::kData,
              .type = type,
              .low = bytes_.Append(bytes),
              .high = static_cast<uint32_t>(bytes.size())});
}

ValueId ConstantPool::AddWithOperands(ConstantKind kind, TypeId type,
                                      std::span<const ValueId> operands) {
  return Add({.kind = kind, .type = type}, {}, operands);
}

ValueId ConstantPool::AddExpression(TypeId type, const Expression& expression,
                                    std::span<const ValueId> operands) {
  Record record = {.kind = ConstantKind::kExpression,
                   .opcode = expression.opcode,
                   .flags = expression.flags,
                   .detail = static_cast<uint8_t>(expression.predicate),
                   .type = type};
  if (expression.opcode != Opcode::kGetElementPtr) return Add(record, {}, operands);
  const InRange& range = expression.in_range;
  record.detail = static_cast<uint8_t>(range.form);
  const auto words = std::bit_cast<GepWords>(GepNumbers{
      range.form == InRange::Form::kIndex ? range.index : range.bit_width,
      std::bit_cast<std::array<uint32_t, 2>>(range.lower),
      std::bit_cast<std::array<uint32_t, 2>>(range.upper), expression.source_type.index()});
  const size_t count = range.form == InRange::Form::kNone ? 1 : words.size();
  return Add(record, std::span(words).last(count), operands);
}

ValueId ConstantPool::AddBlockAddress(TypeId type, ValueId function, uint32_t label) {
  return Add({.kind = ConstantKind::kBlockAddress, .type = type}, {&label, 1}, {&function, 1});
}

ValueId ConstantPool::AddInlineAsm(TypeId type, const InlineAsm& assembly) {
  const AsmHeader header = {assembly.function_type.index(),
                            static_cast<uint32_t>(assembly.text.size())};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof(header));
  const ValueId id = AddData(type, bytes.append(assembly.text).append(assembly.constraints));
  records_[id.index()].kind = ConstantKind::kInlineAsm;
  records_[id.index()].flags = assembly.flags;
  return id;
}

std::span<ValueId> ConstantPool::mutable_operands(uint32_t index) {
  if (!(*this)[index].has_operands()) return {};
  return {operands_.begin() + records_[index].low, records_[index].high};
}

void ConstantPool::SetBlockLabel(uint32_t index, uint32_t label) {
  operands_[records_[index].low - 1] = ValueId::FromBits(label);
}

void ConstantPool::MoveLastTo(uint32_t index) {
  records_[index] = records_[size() - 1];
  records_.Erase(size() - 1);
}

ValueId ConstantPool::Add(Record record, std::span<const uint32_t> numbers,
                          std::span<const ValueId> operands) {
  operands = operands_.ReserveMore(numbers.size() + operands.size(), operands);
  for (uint32_t number : numbers) operands_.Push(ValueId::FromBits(number));
  record.low = operands_.Append(operands);
  record.high = static_cast<uint32_t>(operands.size());
  return Add(record);
}

uint64_t ConstantView::word(uint32_t index) const {
  if (kind() != ConstantKind::kWideScalar) return index == 0 ? scalar() : 0;
  return index < bytes().size() / sizeof(uint64_t) ? element(index, sizeof(uint64_t)) : 0;
}

uint64_t ConstantView::element(uint64_t index, uint32_t element_bytes) const {
  const char* const start = bytes().data() + index * element_bytes;
  const auto load = [start](size_t size) {
    uint64_t bits = 0;
    std::memcpy(&bits, start, size);
    return bits;
  };
  // A copy of a constant size is one instruction, and any other a call.
  return element_bytes == 4 ? load(4) : element_bytes == 8 ? load(8) : load(element_bytes);
}

Expression ConstantView::expression() const {
  CFGKIT_CHECK(kind() == ConstantKind::kExpression, "the constant is not an expression");
  Expression expression = {.opcode = record_.opcode, .flags = record_.flags};
  if (record_.opcode != Opcode::kGetElementPtr) {
    expression.predicate = static_cast<Predicate>(record_.detail);
    return expression;
  }
  expression.source_type = TypeId(NumberBeforeOperands(1));
  InRange& range = expression.in_range;
  range.form = static_cast<InRange::Form>(record_.detail);
  if (range.form == InRange::Form::kNone) return expression;
  GepWords words;
  for (uint32_t i = 0; i < words.size(); ++i) words[i] = NumberBeforeOperands(words.size() - i);
  const auto numbers = std::bit_cast<GepNumbers>(words);
  (range.form == InRange::Form::kIndex ? range.index : range.bit_width) =
      numbers.index_or_bit_width;
  range.lower = std::bit_cast<int64_t>(numbers.lower);
  range.upper = std::bit_cast<int64_t>(numbers.upper);
  return expression;
}

InlineAsm ConstantView::inline_asm() const {
  CFGKIT_CHECK(kind() == ConstantKind::kInlineAsm, "the constant is not inline assembly");
  AsmHeader header;
  std::memcpy(&header, bytes().data(), sizeof(header));
  const std::string_view strings = bytes().substr(sizeof(header));
  return {TypeId(header.function_type), record_.flags, strings.substr(0, header.text_size),
          strings.substr(header.text_size)};
}

}  // namespace cfgkit
