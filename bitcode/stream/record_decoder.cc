#include "bitcode/stream/record_decoder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"

namespace cfgkit::bitstream {
namespace {

using Encoding = AbbreviationField::Encoding;

absl::StatusOr<FieldMasks> CompileScalar(AbbreviationField field) {
  if (field.has_width() && field.value == 0) return FieldMasks{};
  if (field.has_width() && field.value > kMaxFieldWidth) {
    return absl::InvalidArgumentError(absl::StrCat("a field is ", field.value, " bits wide"));
  }
  const auto width = static_cast<uint8_t>(field.value);
  switch (field.encoding) {
    case Encoding::kLiteral:
      return FieldMasks{.literal = field.value};
    case Encoding::kFixed:
      return FieldMasks{.payload = LowBits(width), .width = width};
    case Encoding::kVbr:
      if (width == 1) return absl::InvalidArgumentError("a VBR field is 1 bit wide");
      return FieldMasks::Vbr(width);
    case Encoding::kChar6:
      return FieldMasks{.payload = LowBits(kChar6Width), .width = kChar6Width, .is_char6 = true};
    case Encoding::kArray:
    case Encoding::kBlob:
      return absl::InvalidArgumentError("an array or blob is out of place");
  }
  return absl::InvalidArgumentError("a field has an unknown encoding");
}

uint64_t ReadScalar(BitReader& bits, const FieldMasks& field) {
  if (field.is_vbr()) return bits.ReadVbr(field.width);
  const uint64_t value = bits.ReadFixed(field.width) | field.literal;
  return field.is_char6 ? kChar6Alphabet[value] : value;
}

// Moves past `limit`, and returns false, unless `count` items of `width` bits fit before it.
bool Fits(BitReader& bits, uint64_t limit, uint64_t count, unsigned width) {
  constexpr uint64_t kBeyondAnyStream = uint64_t{1} << 48;
  const uint64_t needed = std::min(count, kBeyondAnyStream) * width;
  if (bits.position() + needed <= limit) return true;
  bits.Skip(needed);
  return false;
}

}  // namespace

absl::StatusOr<RecordDecoder> RecordDecoder::Compile(const Abbreviation& abbreviation) {
  RecordDecoder decoder;
  size_t scalar_count = abbreviation.size();
  if (scalar_count >= 1 && abbreviation.back().encoding == Encoding::kBlob) {
    decoder.tail = Tail::kBlob;
    scalar_count -= 1;
  } else if (scalar_count >= 2 && abbreviation[scalar_count - 2].encoding == Encoding::kArray) {
    const absl::StatusOr<FieldMasks> element = CompileScalar(abbreviation.back());
    if (!element.ok()) return element.status();
    if (element->width == 0) return absl::InvalidArgumentError("array elements take no bits");
    decoder.tail = Tail::kArray;
    decoder.element = *element;
    scalar_count -= 2;
  }
  if (scalar_count == 0) return absl::InvalidArgumentError("no field holds the record's code");
  if (scalar_count > kMaxAbbreviationFields) return absl::InvalidArgumentError("too many fields");
  decoder.scalars.resize(scalar_count - 1);
  size_t least_bits = 0;
  for (size_t i = 0; i < scalar_count; ++i) {
    const absl::StatusOr<FieldMasks> field = CompileScalar(abbreviation[i]);
    if (!field.ok()) return field.status();
    (i == 0 ? decoder.code : decoder.scalars[i - 1]) = *field;
    least_bits += field->width;
  }
  if (scalar_count > least_bits + kMaxFreeFields) {
    return absl::InvalidArgumentError(
        absl::StrCat("fields outnumber bits by more than the limit of ", kMaxFreeFields));
  }
  return decoder;
}

RecordDecoder RecordDecoder::Unabbreviated() {
  constexpr FieldMasks kOperand = FieldMasks::Vbr(kOperandVbr);
  return {.code = kOperand, .scalars = {}, .tail = Tail::kArray, .element = kOperand};
}

RecordDecoder RecordDecoder::Refusing(std::string fault) {
  RecordDecoder decoder;
  decoder.decode = [](const RecordDecoder&, DecodeState&) { return false; };
  decoder.fault = std::move(fault);
  return decoder;
}

bool RecordDecoder::DecodeAny(const RecordDecoder& decoder, DecodeState& state) {
  BitReader bits = state.bits;  // A copy, so that the position stays in a register.
  const uint64_t code = ReadScalar(bits, decoder.code);
  size_t size = 0;
  for (const FieldMasks& field : decoder.scalars) state.operands[size++] = ReadScalar(bits, field);
  state.record.blob = {};
  const uint64_t count = decoder.tail == Tail::kNone ? 0 : bits.ReadVbr(kOperandVbr);
  if (decoder.tail == Tail::kBlob) {
    bits.AlignToWord();
    if (Fits(bits, state.limit, count, 8)) {
      state.record.blob = bits.bytes().substr(bits.position() / 8, count);
      bits.Skip(count * 8);
      bits.AlignToWord();
    }
  } else if (Fits(bits, state.limit, count, decoder.element.width)) {
    state.operands.resize(std::max(state.operands.size(), count + DecodeState::kSpareOperands));
    const FieldMasks element = decoder.element;
    for (uint64_t i = 0; i < count; ++i) state.operands[size++] = ReadScalar(bits, element);
  }
  // No format has codes this large, so they may all be the same unknown one.
  state.record.code = static_cast<uint32_t>(std::min<uint64_t>(code, UINT32_MAX));
  state.record.operands = {state.operands.data(), size};
  state.bits.Seek(bits.position());
  return bits.position() <= state.limit;
}

}  // namespace cfgkit::bitstream
