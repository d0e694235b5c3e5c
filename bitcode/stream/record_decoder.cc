#include "bitcode/stream/record_decoder.h"

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"

#if defined(__x86_64__)
#include <immintrin.h>
#define CFGKIT_BMI2 [[gnu::target("bmi,bmi2,popcnt")]]
#endif

namespace cfgkit::bitstream {
namespace {

using Encoding = AbbreviationField::Encoding;
using Field = RecordDecoder::Field;

constexpr Field VbrField(unsigned width) {
  Field field = {.width = static_cast<uint8_t>(width)};
  for (unsigned start = 0; start + width <= BitReader::kPeekWidth; start += width) {
    field.payload |= LowBits(width - 1) << start;
    field.continuation |= uint64_t{1} << (start + width - 1);
  }
  return field;
}

constexpr Field kOperandField = VbrField(kOperandVbr);
// The most operands of an unabbreviated record that one `Peek` can hold.
constexpr unsigned kOperandsPerPeek = BitReader::kPeekWidth / kOperandVbr;
// `DecodeState::values` always has this much room beyond a record's array.
constexpr size_t kSpareValues = kMaxAbbreviationFields + kOperandsPerPeek;

absl::StatusOr<Field> CompileScalar(AbbreviationField field) {
  if (field.has_width() && field.value == 0) return Field{};
  if (field.has_width() && field.value > kMaxFieldWidth) {
    return absl::InvalidArgumentError(absl::StrCat("a field is ", field.value, " bits wide"));
  }
  const auto width = static_cast<uint8_t>(field.value);
  switch (field.encoding) {
    case Encoding::kLiteral:
      return Field{.literal = field.value};
    case Encoding::kFixed:
      return Field{.payload = LowBits(width), .width = width};
    case Encoding::kVbr:
      if (width == 1) return absl::InvalidArgumentError("a VBR field is 1 bit wide");
      return VbrField(width);
    case Encoding::kChar6:
      return Field{.payload = LowBits(kChar6Width), .width = kChar6Width, .is_char6 = true};
    case Encoding::kArray:
    case Encoding::kBlob:
      return absl::InvalidArgumentError("an array or blob is out of place");
  }
  return absl::InvalidArgumentError("a field has an unknown encoding");
}

struct PortableVbr {
  static uint64_t Read(BitReader& bits, const Field& field) { return bits.ReadVbr(field.width); }

  static void ReadOperands(BitReader& bits, uint64_t* out, uint64_t count) {
    for (uint64_t i = 0; i < count; ++i) out[i] = bits.ReadVbr(kOperandVbr);
  }
};

#ifdef CFGKIT_BMI2
// The length of a VBR is unpredictable, so a loop over its chunks mispredicts. Here the first clear
// continuation bit, the "stop", gives the length, and PEXT squeezes out the continuation bits.
struct BitExtractVbr {
  CFGKIT_BMI2 static uint64_t Read(BitReader& bits, const Field& field) {
    const uint64_t word = bits.Peek();
    const uint64_t stops = ~word & field.continuation;
    if (stops == 0) [[unlikely]] {
      return bits.ReadVbr(field.width);
    }
    bits.Skip(std::countr_zero(stops) + 1);
    return _pext_u64(word, field.payload & _blsmsk_u64(stops));
  }

  // Splits a whole word at each step, so it may write kOperandsPerPeek values beyond `count`.
  CFGKIT_BMI2 static void ReadOperands(BitReader& bits, uint64_t* out, uint64_t count) {
    while (count > 0) {
      const uint64_t word = bits.Peek();
      const uint64_t stops = ~word & kOperandField.continuation;
      if (stops == 0) [[unlikely]] {
        *out++ = bits.ReadVbr(kOperandVbr);
        --count;
        continue;
      }
      uint64_t payload = kOperandField.payload;
      uint64_t later_stops = stops;
#pragma GCC unroll 9
      for (unsigned i = 0; i < kOperandsPerPeek; ++i) {
        const uint64_t mask = payload & _blsmsk_u64(later_stops);
        out[i] = _pext_u64(word, mask);
        payload ^= mask;
        later_stops = _blsr_u64(later_stops);
      }
      const uint64_t taken = std::min<uint64_t>(count, std::popcount(stops));
      bits.Skip(std::countr_zero(_pdep_u64(uint64_t{1} << (taken - 1), stops)) + 1);
      out += taken;
      count -= taken;
    }
  }
};
#endif

// Moves past the limit, and returns false, unless `count` items of `width` bits fit before it.
bool Fits(BitReader& bits, uint64_t limit, uint64_t count, unsigned width) {
  const uint64_t needed = std::min<uint64_t>(count, uint64_t{1} << 48) * width;
  if (bits.position() + needed <= limit) return true;
  bits.Skip(needed);
  return false;
}

uint64_t* RoomFor(DecodeState& state, uint64_t count) {
  if (state.values.size() < count + kSpareValues) [[unlikely]] {
    state.values.resize(count + kSpareValues);
  }
  return state.values.data();
}

}  // namespace

// Each loop copies the BitReader, so that the position stays in a register, and is inlined into an
// entry point that is compiled for the instructions that `Vbr` needs.
template <typename Vbr>
struct DecodeLoops {
  [[gnu::always_inline]] static bool Unabbreviated(DecodeState& state) {
    BitReader bits = state.bits;
    const uint64_t code = Vbr::Read(bits, kOperandField);
    const uint64_t count = Vbr::Read(bits, kOperandField);
    if (Fits(bits, state.limit, count, kOperandVbr)) [[likely]] {
      Vbr::ReadOperands(bits, RoomFor(state, count) + 1, count);
    }
    state.record.blob = {};
    return Finish(state, bits, code, count);
  }

  [[gnu::always_inline]] static bool Abbreviated(const RecordDecoder& decoder, DecodeState& state) {
    BitReader bits = state.bits;
    uint64_t* out = RoomFor(state, 0);
    for (const Field& field : decoder.scalars_) *out++ = ReadScalar(bits, field);
    uint64_t size = out - state.values.data();
    state.record.blob = {};
    if (decoder.tail_ != RecordDecoder::Tail::kNone) {
      const uint64_t count = Vbr::Read(bits, kOperandField);
      if (decoder.tail_ == RecordDecoder::Tail::kBlob) {
        ReadBlob(bits, count, state);
      } else if (Fits(bits, state.limit, count, decoder.element_.width)) {
        ReadArray(bits, decoder.element_, RoomFor(state, count) + size, count);
        size += count;
      }
    }
    return Finish(state, bits, state.values[0], size - 1);
  }

 private:
  [[gnu::always_inline]] static uint64_t ReadScalar(BitReader& bits, const Field& field) {
    if (field.continuation != 0) return Vbr::Read(bits, field);
    const uint64_t value = (bits.Peek() & field.payload) | field.literal;
    bits.Skip(field.width);
    return field.is_char6 ? kChar6Alphabet[value] : value;
  }

  [[gnu::always_inline]] static void ReadArray(BitReader& bits, const Field element, uint64_t* out,
                                               uint64_t count) {
    if (element.continuation != 0) {
      for (uint64_t i = 0; i < count; ++i) out[i] = Vbr::Read(bits, element);
    } else if (element.is_char6) {
      for (uint64_t i = 0; i < count; ++i) out[i] = kChar6Alphabet[bits.ReadFixed(kChar6Width)];
    } else {
      for (uint64_t i = 0; i < count; ++i) out[i] = bits.ReadFixed(element.width);
    }
  }

  [[gnu::always_inline]] static void ReadBlob(BitReader& bits, uint64_t size, DecodeState& state) {
    bits.AlignToWord();
    if (!Fits(bits, state.limit, size, 8)) return;
    state.record.blob = bits.bytes().substr(bits.position() / 8, size);
    bits.Skip(size * 8);
    bits.AlignToWord();
  }

  [[gnu::always_inline]] static bool Finish(DecodeState& state, const BitReader& bits,
                                            uint64_t code, uint64_t count) {
    state.bits.Seek(bits.position());
    if (bits.position() > state.limit) return false;
    // No format has codes this large, so they may all be the same unknown one.
    state.record.code = static_cast<uint32_t>(std::min<uint64_t>(code, UINT32_MAX));
    state.record.operands = {state.values.data() + 1, count};
    return true;
  }
};

namespace {

struct EntryPoints {
  bool (*unabbreviated)(const RecordDecoder&, DecodeState&);
  bool (*abbreviated)(const RecordDecoder&, DecodeState&);
};

bool PortableUnabbreviated(const RecordDecoder& /*decoder*/, DecodeState& state) {
  return DecodeLoops<PortableVbr>::Unabbreviated(state);
}

bool PortableAbbreviated(const RecordDecoder& decoder, DecodeState& state) {
  return DecodeLoops<PortableVbr>::Abbreviated(decoder, state);
}

#ifdef CFGKIT_BMI2
CFGKIT_BMI2 [[gnu::flatten]] bool BitExtractUnabbreviated(const RecordDecoder& /*decoder*/,
                                                          DecodeState& state) {
  return DecodeLoops<BitExtractVbr>::Unabbreviated(state);
}

CFGKIT_BMI2 [[gnu::flatten]] bool BitExtractAbbreviated(const RecordDecoder& decoder,
                                                        DecodeState& state) {
  return DecodeLoops<BitExtractVbr>::Abbreviated(decoder, state);
}
#endif

EntryPoints EntryPointsFor([[maybe_unused]] VbrMethod method) {
#ifdef CFGKIT_BMI2
  if (method == VbrMethod::kBitExtract) return {BitExtractUnabbreviated, BitExtractAbbreviated};
#endif
  return {PortableUnabbreviated, PortableAbbreviated};
}

}  // namespace

VbrMethod FastestVbrMethod() {
#ifdef CFGKIT_BMI2
  // AMD's processors before Zen 3 have PEXT, but take hundreds of cycles over it.
  const bool slow = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
  if (__builtin_cpu_supports("bmi2") && !slow) return VbrMethod::kBitExtract;
#endif
  return VbrMethod::kPortable;
}

RecordDecoder RecordDecoder::Unabbreviated(VbrMethod method) {
  RecordDecoder decoder;
  decoder.decode_ = EntryPointsFor(method).unabbreviated;
  return decoder;
}

absl::StatusOr<RecordDecoder> RecordDecoder::Compile(const Abbreviation& abbreviation,
                                                     VbrMethod method) {
  RecordDecoder decoder;
  decoder.decode_ = EntryPointsFor(method).abbreviated;
  size_t scalar_count = abbreviation.size();
  if (scalar_count >= 1 && abbreviation.back().encoding == Encoding::kBlob) {
    decoder.tail_ = Tail::kBlob;
    scalar_count -= 1;
  } else if (scalar_count >= 2 && abbreviation[scalar_count - 2].encoding == Encoding::kArray) {
    const absl::StatusOr<Field> element = CompileScalar(abbreviation.back());
    if (!element.ok()) return element.status();
    if (element->width == 0) return absl::InvalidArgumentError("array elements take no bits");
    decoder.tail_ = Tail::kArray;
    decoder.element_ = *element;
    scalar_count -= 2;
  }
  if (scalar_count == 0) return absl::InvalidArgumentError("no field holds the record's code");
  if (scalar_count > kMaxAbbreviationFields) return absl::InvalidArgumentError("too many fields");
  decoder.scalars_.reserve(scalar_count);
  for (size_t i = 0; i < scalar_count; ++i) {
    const absl::StatusOr<Field> field = CompileScalar(abbreviation[i]);
    if (!field.ok()) return field.status();
    decoder.scalars_.push_back(*field);
  }
  return decoder;
}

}  // namespace cfgkit::bitstream
