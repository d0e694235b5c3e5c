// A kernel handles only the common case. For anything else (the last bytes of the input, a very
// long number, too little room) it leaves the state as it was and calls DecodeAny.

#include "bitcode/stream/record_kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record_decoder.h"
#include "bitcode/stream/vbr_words.h"

#define CFGKIT_STEP [[gnu::always_inline]] inline

namespace cfgkit::bitstream {
namespace {

using Tail = RecordDecoder::Tail;

constexpr unsigned kMaxShapedFields = 4;  // Enough for loads, stores, casts, compares, arithmetic.
constexpr unsigned kMaxScalarFields = 12;
constexpr unsigned kCharactersPerStep = BitReader::kPeekWidth / 8;
static_assert((kMaxScalarFields + 4) * sizeof(uint64_t) <= DecodeState::kLookaheadBytes);

// An instruction set. `Run` is a kernel compiled for it, and `Spread` writes the operands of a
// squeezed group, and then filler.
struct Portable {
  static constexpr bool kHasPext = false;

  template <auto kKernel, typename... Rest>
  [[gnu::noinline]] static bool Run(const RecordDecoder& decoder, DecodeState& state,
                                    Rest... rest) {
    return kKernel(decoder, state, rest...);
  }

  static void Spread(uint64_t bits, const OperandGroup& group, uint64_t* out) {
#pragma GCC unroll 8
    for (unsigned i = 0; i < OperandGroup::kChunks; ++i) {
      out[i] = bits << group.left[i] >> group.right[i];
    }
  }
};

#ifdef __x86_64__
#define CFGKIT_AVX2 gnu::target("avx2,bmi,bmi2")

template <bool kPext>
struct Avx2 {
  static constexpr bool kHasPext = kPext;

  template <auto kKernel, typename... Rest>
  [[CFGKIT_AVX2, gnu::noinline]] static bool Run(const RecordDecoder& decoder, DecodeState& state,
                                                 Rest... rest) {
    return kKernel(decoder, state, rest...);
  }

  [[CFGKIT_AVX2]] static void Spread(uint64_t bits, const OperandGroup& group, uint64_t* out) {
    const __m256i copies = _mm256_set1_epi64x(static_cast<int64_t>(bits));
#pragma GCC unroll 2
    for (unsigned i = 0; i < OperandGroup::kChunks; i += 4) {
      const __m256i left = _mm256_cvtepu8_epi64(_mm_loadu_si32(&group.left[i]));
      const __m256i right = _mm256_cvtepu8_epi64(_mm_loadu_si32(&group.right[i]));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + i),
                          _mm256_srlv_epi64(_mm256_sllv_epi64(copies, left), right));
    }
  }
};
#endif

// The bits of the input with no check of bounds.
class Window {
 public:
  Window(const DecodeState& state, uint64_t position)
      : data_(state.bits.bytes().data()), position_(position) {}

  static bool IsSafe(const DecodeState& state, uint64_t position) {
    return position < state.unchecked_end;
  }

  CFGKIT_STEP uint64_t Load() const {
    uint64_t word;
    std::memcpy(&word, data_ + position_ / 8, sizeof(word));
    return word >> (position_ % 8);
  }

  // These take a field from the low end of `word`, which must be the bits at the position.
  CFGKIT_STEP uint64_t TakeFixed(uint64_t& word, const FieldMasks& field) {
    const uint64_t value = word & field.payload;
    word >>= field.width;
    position_ += field.width;
    return value;
  }

  // With no stop in `word`, advances by more than BitReader::kPeekWidth.
  template <typename Cpu>
  CFGKIT_STEP uint64_t TakeVbr(uint64_t& word, const FieldMasks& field) {
    const uint64_t stops = ~word & field.continuation;
    const uint64_t value = Squeeze<Cpu::kHasPext>(word, stops ^ (stops - 1), field);
    const uint64_t width = std::countr_zero(stops) + 1;
    word >>= width % 64;
    position_ += width;
    return value;
  }

  template <typename Cpu>
  CFGKIT_STEP uint64_t Take(uint64_t& word, const FieldMasks& field) {
    return field.is_vbr() ? TakeVbr<Cpu>(word, field) : TakeFixed(word, field);
  }

  // Whether the fields taken since loading a word at `start` lay within that word.
  bool Within(uint64_t start) const { return position_ - start <= BitReader::kPeekWidth; }

  uint64_t position() const { return position_; }
  void Skip(uint64_t width) { position_ += width; }

 private:
  const char* data_;
  uint64_t position_;
};

CFGKIT_STEP bool Finish(DecodeState& state, uint64_t position, size_t size) {
  state.record.operands = {state.operands.data(), size};
  state.record.blob = {};
  state.bits.Seek(position);
  return position <= state.limit;
}

// Reads `count` operands, and may write a group's more. Returns false to give up. The groups lie at
// a fixed stride, so that none waits for the one before.
template <typename Cpu>
CFGKIT_STEP bool ReadOperands(const DecodeState& state, Window& window, uint64_t* out,
                              uint64_t count) {
  constexpr unsigned kSqueezedBits = OperandGroup::kChunks * OperandGroup::kChunkBits;
  constexpr unsigned kLongestOperand = 64 + OperandGroup::kChunkBits - 1;
  if (count == 0) return true;
  uint64_t unfinished = 0;
  unsigned unfinished_bits = 0;
  for (; Window::IsSafe(state, window.position()); window.Skip(OperandGroup::kWidth)) {
    const uint64_t word = window.Load();
    const OperandGroup& group = OperandGroup::Of(word);
    if (unfinished_bits + group.head_bits > kLongestOperand) return false;
    const uint64_t bits = Squeeze<Cpu::kHasPext>(word, ~uint64_t{0}, kOperandMasks);
    const uint64_t first = unfinished | (bits & LowBits(group.head_bits)) << unfinished_bits;
    Cpu::Spread(bits, group, out);
    out[0] = first;
    if (count <= group.count) {
      window.Skip(group.end[count - 1]);
      return true;
    }
    if (group.count == 0) [[unlikely]] {  // A long number, such as a double.
      unfinished = first;
      unfinished_bits += kSqueezedBits;
      continue;
    }
    unfinished = bits >> group.tail_start;
    unfinished_bits = kSqueezedBits - group.tail_start;
    out += group.count;
    count -= group.count;
  }
  return false;
}

// Reads `count` elements that are known to be there, and may write kCharactersPerStep more.
CFGKIT_STEP void ReadFixedElements(Window& window, const FieldMasks field, uint64_t* out,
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
CFGKIT_STEP bool ArrayFits(const DecodeState& state, uint64_t position, uint64_t count,
                           unsigned width) {
  return count <= state.operands.size() - DecodeState::kSpareOperands &&
         position + count * width <= state.limit;
}

template <typename Cpu>
CFGKIT_STEP bool Unabbreviated(const RecordDecoder& decoder, DecodeState& state) {
  const uint64_t start = state.bits.position();
  if (Window::IsSafe(state, start)) [[likely]] {
    Window window(state, start);
    uint64_t word = window.Load();
    const uint64_t code = window.TakeVbr<Cpu>(word, kOperandMasks);
    const uint64_t count = window.TakeVbr<Cpu>(word, kOperandMasks);
    // With a header of at most a word's width, the code fits its field.
    if (window.position() - start <= kWordWidth &&
        ArrayFits(state, window.position(), count, kOperandVbr) &&
        ReadOperands<Cpu>(state, window, state.operands.data(), count)) [[likely]] {
      state.record.code = static_cast<uint32_t>(code);
      return Finish(state, window.position(), count);
    }
  }
  return RecordDecoder::DecodeAny(decoder, state);
}

// Continues a record whose `size` scalars end at `position`.
template <typename Cpu>
CFGKIT_STEP bool Array(const RecordDecoder& decoder, DecodeState& state, uint64_t position,
                       size_t size) {
  Window window(state, position);
  uint64_t word = window.Load();
  const uint64_t count = window.TakeVbr<Cpu>(word, kOperandMasks);
  const FieldMasks& element = decoder.element;
  uint64_t* const out = state.operands.data() + size;
  bool done = window.Within(position) && ArrayFits(state, window.position(), count, element.width);
  if (element.is_vbr()) {
    done = done && ReadOperands<Cpu>(state, window, out, count);
  } else {
    done = done && Window::IsSafe(state, window.position() + count * element.width);
    if (done) ReadFixedElements(window, element, out, count);
  }
  if (!done) return RecordDecoder::DecodeAny(decoder, state);
  return Finish(state, window.position(), size + count);
}

template <typename Cpu>
CFGKIT_STEP bool FinishScalars(const RecordDecoder& decoder, DecodeState& state, uint64_t position,
                               size_t size) {
  state.record.code = static_cast<uint32_t>(decoder.code.literal);
  if (decoder.tail != Tail::kArray) return Finish(state, position, size);
  return Cpu::template Run<Array<Cpu>>(decoder, state, position, size);
}

// `kCount` scalars, of which those whose bit is set in `kVbrs` are VBRs. A word serves two VBRs.
template <typename Cpu, unsigned kCount, unsigned kVbrs>
CFGKIT_STEP bool Shaped(const RecordDecoder& decoder, DecodeState& state) {
  uint64_t start = state.bits.position();
  if (!Window::IsSafe(state, start)) return RecordDecoder::DecodeAny(decoder, state);
  Window window(state, start);
  const FieldMasks* const fields = decoder.scalars.data();
  uint64_t* const out = state.operands.data();
  uint64_t word = window.Load();
  unsigned vbrs_in_word = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i != kCount; ++i) {
    const bool is_vbr = ((kVbrs >> i) & 1) != 0;
    if (is_vbr && ++vbrs_in_word > 2) {
      if (!window.Within(start)) return RecordDecoder::DecodeAny(decoder, state);
      start = window.position();
      word = window.Load();
      vbrs_in_word = 1;
    }
    out[i] = is_vbr ? window.TakeVbr<Cpu>(word, fields[i]) : window.TakeFixed(word, fields[i]);
  }
  if (!window.Within(start)) return RecordDecoder::DecodeAny(decoder, state);
  return FinishScalars<Cpu>(decoder, state, window.position(), kCount);
}

// Any number of scalars up to kMaxScalarFields, two from each word.
template <typename Cpu>
CFGKIT_STEP bool Scalars(const RecordDecoder& decoder, DecodeState& state) {
  if (!Window::IsSafe(state, state.bits.position()))
    return RecordDecoder::DecodeAny(decoder, state);
  Window window(state, state.bits.position());
  uint64_t* out = state.operands.data();
  const FieldMasks* const end = decoder.scalars.data() + decoder.scalars.size();
  for (const FieldMasks* field = decoder.scalars.data(); field != end;) {
    const uint64_t start = window.position();
    uint64_t word = window.Load();
    *out++ = window.Take<Cpu>(word, *field++);
    if (field != end) *out++ = window.Take<Cpu>(word, *field++);
    if (!window.Within(start)) return RecordDecoder::DecodeAny(decoder, state);
  }
  return FinishScalars<Cpu>(decoder, state, window.position(), decoder.scalars.size());
}

// A shape is the bits of `kVbrs` under a leading one that gives `kCount`.
template <typename Cpu, size_t... kShapes>
constexpr auto ShapedKernels(std::index_sequence<kShapes...> /*shapes*/) {
  return std::array<RecordDecoder::Function, sizeof...(kShapes)>{
      Cpu::template Run<Shaped<Cpu, std::bit_width(kShapes | 1) - 1, kShapes>>...};
}

template <typename Cpu>
RecordDecoder::Function FindKernel(const RecordDecoder& decoder) {
  const auto is_operand = [](const FieldMasks& field) {
    return field.continuation == kOperandMasks.continuation;
  };
  if (is_operand(decoder.code) && decoder.scalars.empty() && is_operand(decoder.element)) {
    return Cpu::template Run<Unabbreviated<Cpu>>;
  }
  if (decoder.code.width != 0 || decoder.code.literal > UINT32_MAX || decoder.tail == Tail::kBlob ||
      decoder.scalars.size() > kMaxScalarFields ||
      (decoder.element.is_vbr() && !is_operand(decoder.element))) {
    return RecordDecoder::DecodeAny;
  }
  size_t shape = size_t{1} << decoder.scalars.size();
  for (size_t i = 0; i < decoder.scalars.size(); ++i) {
    const FieldMasks& field = decoder.scalars[i];
    if (field.literal != 0 || field.is_char6) return RecordDecoder::DecodeAny;
    if (field.is_vbr()) shape |= size_t{1} << i;
  }
  static constexpr auto kShaped =
      ShapedKernels<Cpu>(std::make_index_sequence<2 << kMaxShapedFields>());
  if (shape < kShaped.size()) return kShaped[shape];
  return Cpu::template Run<Scalars<Cpu>>;
}

}  // namespace

InstructionSet FastestInstructionSet() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2")) {
    const bool slow_pext = __builtin_cpu_is("amdfam15h") || __builtin_cpu_is("amdfam17h");
    return slow_pext ? InstructionSet::kAvx2WithoutPext : InstructionSet::kAvx2;
  }
#endif
  return InstructionSet::kPortable;
}

RecordDecoder WithKernel(RecordDecoder decoder, InstructionSet set) {
  switch (set) {
#ifdef __x86_64__
    case InstructionSet::kAvx2:
      decoder.decode = FindKernel<Avx2<true>>(decoder);
      break;
    case InstructionSet::kAvx2WithoutPext:
      decoder.decode = FindKernel<Avx2<false>>(decoder);
      break;
#endif
    default:
      decoder.decode = FindKernel<Portable>(decoder);
  }
  return decoder;
}

}  // namespace cfgkit::bitstream
