#include "bitcode/stream/record_decoder.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "absl/strings/str_cat.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"

namespace cfgkit::bitstream {
namespace {

using Encoding = AbbreviationField::Encoding;

// Leaves the first fault in `fault`.
AbbreviationField CheckScalar(AbbreviationField field, std::string& fault) {
  if (!fault.empty() || (field.has_width() && field.value == 0)) return {};
  if (field.has_width() && field.value > kMaxFieldWidth) {
    fault = absl::StrCat("a field is ", field.value, " bits wide");
  } else if (field == AbbreviationField::Vbr(1)) {
    fault = "a VBR field is 1 bit wide";
  } else if (field.encoding == Encoding::kArray || field.encoding == Encoding::kBlob) {
    fault = "an array or blob is out of place";
  }
  return field;
}

uint64_t ReadScalar(BitReader& bits, AbbreviationField field) {
  if (field.encoding == Encoding::kVbr) return bits.ReadVbr(field.value);
  if (field.encoding == Encoding::kLiteral) return field.value;
  const uint64_t value = bits.ReadFixed(field.least_bits());
  return field.encoding == Encoding::kChar6 ? kChar6Alphabet[value] : value;
}

// Moves past `limit`, and returns false, unless `count` items of `width` bits fit before it.
bool Fits(BitReader& bits, uint64_t limit, uint64_t count, uint64_t width) {
  constexpr uint64_t kBeyondAnyStream = uint64_t{1} << 48;
  const uint64_t needed = std::min(count, kBeyondAnyStream) * width;
  if (bits.position() + needed <= limit) return true;
  bits.Skip(needed);
  return false;
}

}  // namespace

void DecodeState::MakeRoom(size_t count) {
  if (count <= room) return;
  room = count;
  operands.resize(kMaxAbbreviationFields + count + Record::kSpareOperands);
}

RecordDecoder RecordDecoder::Of(const Abbreviation& abbreviation) {
  RecordDecoder decoder;
  std::span<const AbbreviationField> fields = abbreviation;
  if (!fields.empty() && fields.back().encoding == Encoding::kBlob) {
    decoder.tail = Tail::kBlob;
    fields = fields.first(fields.size() - 1);
  } else if (fields.size() >= 2 && fields[fields.size() - 2].encoding == Encoding::kArray) {
    decoder.tail = Tail::kArray;
    decoder.element = CheckScalar(fields.back(), decoder.fault);
    if (!decoder.fault.empty()) return decoder;
    if (decoder.element.least_bits() == 0) return {.fault = "array elements take no bits"};
    fields = fields.first(fields.size() - 2);
  }
  if (fields.empty()) return {.fault = "no field holds the record's code"};
  if (fields.size() > kMaxAbbreviationFields) return {.fault = "too many fields"};
  decoder.code = CheckScalar(fields[0], decoder.fault);
  decoder.scalars.assign(fields.begin() + 1, fields.end());
  uint64_t least_bits = decoder.code.least_bits();
  for (AbbreviationField& field : decoder.scalars) {
    field = CheckScalar(field, decoder.fault);
    least_bits += field.least_bits();
  }
  if (decoder.fault.empty() && fields.size() > least_bits + kMaxFreeFields) {
    decoder.fault =
        absl::StrCat("fields outnumber bits by more than the limit of ", kMaxFreeFields);
  }
  return decoder;
}

RecordDecoder RecordDecoder::Unabbreviated() {
  constexpr AbbreviationField kOperand = AbbreviationField::Vbr(kOperandVbr);
  return {.code = kOperand, .tail = Tail::kArray, .element = kOperand};
}

bool RecordDecoder::Decode(DecodeState& state) const {
  BitReader bits = state.bits;  // A copy, so that the position stays in a register.
  // No format has codes this large, so they may all be the same unknown one.
  state.record.code = static_cast<uint32_t>(std::min<uint64_t>(ReadScalar(bits, code), UINT32_MAX));
  size_t size = 0;
  for (const AbbreviationField field : scalars) state.operands[size++] = ReadScalar(bits, field);
  state.record.blob = {};
  const uint64_t count = tail == Tail::kNone ? 0 : bits.ReadVbr(kOperandVbr);
  if (tail == Tail::kBlob) {
    bits.AlignToWord();
    if (Fits(bits, state.limit, count, 8)) {
      state.record.blob = bits.bytes().substr(bits.position() / 8, count);
      bits.Skip(count * 8);
      bits.AlignToWord();
    }
  } else if (Fits(bits, state.limit, count, element.least_bits())) {
    state.MakeRoom(count);
    for (uint64_t i = 0; i < count; ++i) state.operands[size++] = ReadScalar(bits, element);
  }
  state.record.operands = {state.operands.data(), size};
  state.bits.Seek(bits.position());
  return bits.position() <= state.limit;
}

}  // namespace cfgkit::bitstream
