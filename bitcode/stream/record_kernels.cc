// The length of a VBR is unpredictable, so a loop over its chunks mispredicts. Here the first clear
// continuation bit of a word, the "stop", gives the length, and PEXT squeezes out the continuation
// bits. A kernel handles only the common case. For anything else (the last bytes of the input, a
// very long number, too little room) it leaves the state as it was and calls DecodePortably.

#include "bitcode/stream/record_kernels.h"

#include "bitcode/stream/record_decoder.h"

#if defined(__x86_64__)

#include <immintrin.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"

#define CFGKIT_KERNEL [[gnu::target("bmi,bmi2,popcnt")]]
#define CFGKIT_KERNEL_STEP CFGKIT_KERNEL [[gnu::always_inline]] inline

namespace cfgkit::bitstream {
namespace {

using Tail = RecordDecoder::Tail;

constexpr FieldMasks kOperand = FieldMasks::Vbr(kOperandVbr);
constexpr unsigned kMaxShapedFields = 4;  // Enough for loads, stores, casts, compares, arithmetic.
constexpr unsigned kMaxScalarFields = 12;
// How many VBRs of an array one step takes from a word. 3 and 9 measured slower.
constexpr unsigned kElementsPerStep = 6;
constexpr unsigned kCharactersPerStep = BitReader::kPeekWidth / 8;
static_assert((kMaxScalarFields + 4) * sizeof(uint64_t) <= DecodeState::kLookaheadBytes);

// The bits of the input with no check of bounds.
class Window {
 public:
  CFGKIT_KERNEL_STEP Window(const DecodeState& state, uint64_t position)
      : data_(state.bits.bytes().data()), position_(position) {}

  CFGKIT_KERNEL_STEP static bool IsSafe(const DecodeState& state, uint64_t position) {
    return position < state.unchecked_end;
  }

  CFGKIT_KERNEL_STEP uint64_t Load() const {
    uint64_t word;
    std::memcpy(&word, data_ + position_ / 8, sizeof(word));
    return word >> (position_ % 8);
  }

  // These take a field from the low end of `word`, which must be the bits at the position.
  CFGKIT_KERNEL_STEP uint64_t TakeFixed(uint64_t& word, const FieldMasks& field) {
    const uint64_t value = word & field.payload;
    word >>= field.width;
    position_ += field.width;
    return value;
  }

  // With no stop in `word`, advances by more than BitReader::kPeekWidth.
  CFGKIT_KERNEL_STEP uint64_t TakeVbr(uint64_t& word, const FieldMasks& field) {
    const uint64_t stops = ~word & field.continuation;
    const uint64_t value = _pext_u64(word, field.payload & _blsmsk_u64(stops));
    const uint64_t width = _tzcnt_u64(stops) + 1;
    word >>= width % 64;
    position_ += width;
    return value;
  }

  CFGKIT_KERNEL_STEP uint64_t Take(uint64_t& word, const FieldMasks& field) {
    return field.is_vbr() ? TakeVbr(word, field) : TakeFixed(word, field);
  }

  // Whether the fields taken since loading a word at `start` lay within that word.
  CFGKIT_KERNEL_STEP bool Within(uint64_t start) const {
    return position_ - start <= BitReader::kPeekWidth;
  }

  uint64_t position() const { return position_; }
  void Skip(uint64_t width) { position_ += width; }

 private:
  const char* data_;
  uint64_t position_;
};

CFGKIT_KERNEL_STEP bool Finish(DecodeState& state, uint64_t position, size_t size) {
  state.record.operands = {state.operands.data(), size};
  state.record.blob = {};
  state.bits.Seek(position);
  return position <= state.limit;
}

// Reads `count` VBRs, and may write kElementsPerStep more. Returns false to give up.
CFGKIT_KERNEL_STEP bool ReadVbrs(const DecodeState& state, Window& window, const FieldMasks field,
                                 uint64_t* out, uint64_t count) {
  while (count > 0) {
    if (!Window::IsSafe(state, window.position())) return false;
    const uint64_t word = window.Load();
    const uint64_t stops = ~word & field.continuation;
    if (stops == 0) [[unlikely]] {  // A long number, such as a double: take it from two words.
      const uint64_t value_bits = _mm_popcnt_u64(field.payload);
      window.Skip(value_bits + _mm_popcnt_u64(field.continuation));
      const uint64_t start = window.position();
      uint64_t next = window.Load();
      *out++ = _pext_u64(word, field.payload) | window.TakeVbr(next, field) << value_bits;
      const uint64_t chunks = static_cast<uint32_t>(window.position() - start) / field.width;
      if (!window.Within(start) || value_bits + (chunks - 1) * (field.width - 1) >= 64)
        return false;
      --count;
      continue;
    }
    uint64_t payload = field.payload;
    uint64_t later_stops = stops;
#pragma GCC unroll 8
    for (unsigned i = 0; i < kElementsPerStep; ++i) {
      const uint64_t mask = payload & _blsmsk_u64(later_stops);
      out[i] = _pext_u64(word, mask);
      payload ^= mask;
      later_stops = _blsr_u64(later_stops);
    }
    const uint64_t taken = std::min<uint64_t>(count, _mm_popcnt_u64(stops ^ later_stops));
    window.Skip(_tzcnt_u64(_pdep_u64(uint64_t{1} << (taken - 1), stops)) + 1);
    out += taken;
    count -= taken;
  }
  return true;
}

// Reads `count` elements that are known to be there, and may write kCharactersPerStep more.
CFGKIT_KERNEL_STEP void ReadFixedElements(Window& window, const FieldMasks field, uint64_t* out,
                                          uint64_t count) {
  Window elements = window;
  window.Skip(count * field.width);
  const bool narrow = field.width * kCharactersPerStep <= BitReader::kPeekWidth;
  for (uint64_t i = 0; i < count; i += narrow ? kCharactersPerStep : 1) {
    uint64_t word = elements.Load();
    out[i] = elements.TakeFixed(word, field);
    if (!narrow) continue;
#pragma GCC unroll 8
    for (unsigned k = 1; k < kCharactersPerStep; ++k) out[i + k] = elements.TakeFixed(word, field);
  }
  if (!field.is_char6) return;
  for (uint64_t i = 0; i < count; ++i) out[i] = static_cast<unsigned char>(kChar6Alphabet[out[i]]);
}

// Whether `count` elements have room, and could lie before the limit.
CFGKIT_KERNEL_STEP bool ArrayFits(const DecodeState& state, uint64_t position, uint64_t count,
                                  unsigned width) {
  return count <= state.operands.size() - DecodeState::kSpareOperands &&
         position + count * width <= state.limit;
}

CFGKIT_KERNEL bool Unabbreviated(const RecordDecoder& decoder, DecodeState& state) {
  const uint64_t start = state.bits.position();
  if (Window::IsSafe(state, start)) [[likely]] {
    Window window(state, start);
    uint64_t word = window.Load();
    const uint64_t code = window.TakeVbr(word, kOperand);
    const uint64_t count = window.TakeVbr(word, kOperand);
    // With a header of at most a word's width, the code fits its field.
    if (window.position() - start <= kWordWidth &&
        ArrayFits(state, window.position(), count, kOperandVbr) &&
        ReadVbrs(state, window, kOperand, state.operands.data(), count)) [[likely]] {
      state.record.code = static_cast<uint32_t>(code);
      return Finish(state, window.position(), count);
    }
  }
  return RecordDecoder::DecodePortably(decoder, state);
}

// Continues a record whose `size` scalars end at `position`.
CFGKIT_KERNEL [[gnu::noinline]] bool Array(const RecordDecoder& decoder, DecodeState& state,
                                           uint64_t position, size_t size) {
  Window window(state, position);
  uint64_t word = window.Load();
  const uint64_t count = window.TakeVbr(word, kOperand);
  const FieldMasks element = decoder.element;
  uint64_t* const out = state.operands.data() + size;
  bool done = window.Within(position) && ArrayFits(state, window.position(), count, element.width);
  if (element.is_vbr()) {
    done = done && ReadVbrs(state, window, element, out, count);
  } else {
    done = done && Window::IsSafe(state, window.position() + count * element.width);
    if (done) ReadFixedElements(window, element, out, count);
  }
  if (!done) return RecordDecoder::DecodePortably(decoder, state);
  return Finish(state, window.position(), size + count);
}

CFGKIT_KERNEL_STEP bool FinishScalars(const RecordDecoder& decoder, DecodeState& state,
                                      uint64_t position, size_t size) {
  state.record.code = static_cast<uint32_t>(decoder.code.literal);
  if (decoder.tail == Tail::kArray) return Array(decoder, state, position, size);
  return Finish(state, position, size);
}

// `kCount` scalars, of which those whose bit is set in `kVbrs` are VBRs. A word serves two VBRs.
template <unsigned kCount, unsigned kVbrs>
CFGKIT_KERNEL bool Shaped(const RecordDecoder& decoder, DecodeState& state) {
  uint64_t start = state.bits.position();
  if (!Window::IsSafe(state, start)) return RecordDecoder::DecodePortably(decoder, state);
  Window window(state, start);
  const FieldMasks* const fields = decoder.scalars.data();
  uint64_t* const out = state.operands.data();
  uint64_t word = window.Load();
  unsigned vbrs_in_word = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i != kCount; ++i) {
    const bool is_vbr = ((kVbrs >> i) & 1) != 0;
    if (is_vbr && ++vbrs_in_word > 2) {
      if (!window.Within(start)) return RecordDecoder::DecodePortably(decoder, state);
      start = window.position();
      word = window.Load();
      vbrs_in_word = 1;
    }
    out[i] = is_vbr ? window.TakeVbr(word, fields[i]) : window.TakeFixed(word, fields[i]);
  }
  if (!window.Within(start)) return RecordDecoder::DecodePortably(decoder, state);
  return FinishScalars(decoder, state, window.position(), kCount);
}

// Any number of scalars up to kMaxScalarFields, two from each word.
CFGKIT_KERNEL bool Scalars(const RecordDecoder& decoder, DecodeState& state) {
  if (!Window::IsSafe(state, state.bits.position())) {
    return RecordDecoder::DecodePortably(decoder, state);
  }
  Window window(state, state.bits.position());
  uint64_t* out = state.operands.data();
  const FieldMasks* const end = decoder.scalars.data() + decoder.scalars.size();
  for (const FieldMasks* field = decoder.scalars.data(); field != end;) {
    const uint64_t start = window.position();
    uint64_t word = window.Load();
    *out++ = window.Take(word, *field++);
    if (field != end) *out++ = window.Take(word, *field++);
    if (!window.Within(start)) return RecordDecoder::DecodePortably(decoder, state);
  }
  return FinishScalars(decoder, state, window.position(), decoder.scalars.size());
}

// A shape is the bits of `kVbrs` under a leading one that gives `kCount`.
template <size_t... kShapes>
constexpr auto ShapedKernels(std::index_sequence<kShapes...> /*shapes*/) {
  return std::array<RecordDecoder::Function, sizeof...(kShapes)>{
      Shaped<std::bit_width(kShapes | 1) - 1, kShapes>...};
}

bool HasFastBmi2() {
  // AMD's processors before Zen 3 have PEXT, but take hundreds of cycles over it.
  return __builtin_cpu_supports("bmi2") && !__builtin_cpu_is("amdfam15h") &&
         !__builtin_cpu_is("amdfam17h");
}

RecordDecoder::Function FindKernel(const RecordDecoder& decoder) {
  const auto is_operand = [](const FieldMasks& field) {
    return field.continuation == kOperand.continuation;
  };
  if (is_operand(decoder.code) && decoder.scalars.empty() && is_operand(decoder.element)) {
    return Unabbreviated;
  }
  if (decoder.code.width != 0 || decoder.code.literal > UINT32_MAX || decoder.tail == Tail::kBlob ||
      decoder.scalars.size() > kMaxScalarFields) {
    return RecordDecoder::DecodePortably;
  }
  size_t shape = size_t{1} << decoder.scalars.size();
  for (size_t i = 0; i < decoder.scalars.size(); ++i) {
    const FieldMasks& field = decoder.scalars[i];
    if (field.literal != 0 || field.is_char6) return RecordDecoder::DecodePortably;
    if (field.is_vbr()) shape |= size_t{1} << i;
  }
  static constexpr auto kShaped = ShapedKernels(std::make_index_sequence<2 << kMaxShapedFields>());
  return shape < kShaped.size() ? kShaped[shape] : Scalars;
}

}  // namespace

RecordDecoder WithKernel(RecordDecoder decoder) {
  if (HasFastBmi2()) decoder.decode = FindKernel(decoder);
  return decoder;
}

}  // namespace cfgkit::bitstream

#else

namespace cfgkit::bitstream {
RecordDecoder WithKernel(RecordDecoder decoder) { return decoder; }
}  // namespace cfgkit::bitstream

#endif
