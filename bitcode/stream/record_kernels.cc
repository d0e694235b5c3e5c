#include "bitcode/stream/record_kernels.h"

#ifdef __x86_64__
#include <immintrin.h>
#endif

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "bitcode/stream/abbreviation.h"
#include "bitcode/stream/bit_reader.h"
#include "bitcode/stream/record_decoder.h"
#include "bitcode/stream/vbr_words.h"

#define CFGKIT_STEP [[gnu::always_inline]] inline

namespace cfgkit::bitstream {
namespace {

// Enough for loads, stores, casts, compares and arithmetic. 2 adds 2.4% to the instructions of
// `cfgtool info` on PostgreSQL; 6 saves at most 0.4% on any module tried, for four times the
// kernels.
constexpr unsigned kMaxShapedFields = 4;
constexpr unsigned kSpreadOperands = OperandGroup::kChunks;
static_assert(kSpreadOperands <= Record::kSpareOperands);

// The bits of the input with no check of bounds, a word at a time.
class Window {
 public:
  CFGKIT_STEP Window(uint64_t word, uint64_t start, uint64_t used)
      : word_(word), start_(start), used_(used) {}

  CFGKIT_STEP uint64_t TakeFixed(const FieldMasks& field) {
    const uint64_t value = (word_ & field.payload) | field.literal;
    word_ >>= field.width;
    used_ += field.width;
    return value;
  }

  // With no stop in the word, the window is overdrawn.
  template <typename Cpu>
  CFGKIT_STEP uint64_t TakeVbr(const FieldMasks& field) {
    const uint64_t stops = ~word_ & field.continuation;
    const uint64_t value = Squeeze<Cpu::kHasPext>(word_, stops ^ (stops - 1), field);
    const uint64_t width = std::countr_zero(stops) + 1;
    word_ >>= width % 64;
    used_ += width;
    return value;
  }

  // Whether the fields taken went beyond the word, and so are wrong.
  bool overdrawn() const { return used_ > BitReader::kPeekWidth; }
  uint64_t used() const { return used_; }
  uint64_t position() const { return start_ + used_; }

  CFGKIT_STEP void Reload(const DecodeState& state) {
    *this = {state.bits.PeekUnchecked(position()), position(), 0};
  }
  CFGKIT_STEP KernelResult Continue(const KernelStep* step, DecodeState& state, uint64_t* out) {
    if (position() >= state.kernel_end) return {};
    Reload(state);
    return step->kernel(step, state, word_, start_, used_, out);
  }

 private:
  uint64_t word_;
  uint64_t start_;
  uint64_t used_;
};

// An instruction set. `Run` is a kernel compiled for it. `Spread` writes the operands of a squeezed
// group, and `Split` those of a word of fixed fields; both then write filler.
struct Portable {
  static constexpr bool kHasPext = false;

  template <auto kKernel>
  static KernelResult Run(const KernelStep* step, DecodeState& state, uint64_t word, uint64_t start,
                          uint64_t used, uint64_t* out) {
    return kKernel(step, state, {word, start, used}, out);
  }

  static void Spread(uint64_t bits, const OperandGroup& group, uint64_t* out) {
#pragma GCC unroll 8
    for (unsigned i = 0; i < kSpreadOperands; ++i) out[i] = bits << group.left[i] >> group.right[i];
  }

  static void Split(uint64_t word, uint64_t width, uint64_t* out) {
#pragma GCC unroll 8
    for (unsigned i = 0; i < kSpreadOperands; ++i, word >>= width) out[i] = word & LowBits(width);
  }
};

#ifdef __x86_64__
#define CFGKIT_AVX2 gnu::target("avx2,bmi,bmi2")

template <bool kPext>
struct Avx2 {
  static constexpr bool kHasPext = kPext;

  template <auto kKernel>
  [[CFGKIT_AVX2]] static KernelResult Run(const KernelStep* step, DecodeState& state, uint64_t word,
                                          uint64_t start, uint64_t used, uint64_t* out) {
    return kKernel(step, state, {word, start, used}, out);
  }

  [[CFGKIT_AVX2]] static void Spread(uint64_t bits, const OperandGroup& group, uint64_t* out) {
    const __m256i copies = _mm256_set1_epi64x(static_cast<int64_t>(bits));
#pragma GCC unroll 2
    for (unsigned i = 0; i < kSpreadOperands; i += 4) {
      const __m256i left = _mm256_cvtepu8_epi64(_mm_loadu_si32(&group.left[i]));
      const __m256i right = _mm256_cvtepu8_epi64(_mm_loadu_si32(&group.right[i]));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + i),
                          _mm256_srlv_epi64(_mm256_sllv_epi64(copies, left), right));
    }
  }

  [[CFGKIT_AVX2]] static void Split(uint64_t word, uint64_t width, uint64_t* out) {
    const __m256i copies = _mm256_set1_epi64x(static_cast<int64_t>(word));
    const __m256i widths = _mm256_set1_epi64x(static_cast<int64_t>(width));
    const __m256i mask = _mm256_set1_epi64x(static_cast<int64_t>(LowBits(width)));
#pragma GCC unroll 2
    for (int64_t i = 0; i < kSpreadOperands; i += 4) {
      const __m256i shifts = _mm256_mul_epu32(widths, _mm256_setr_epi64x(i, i + 1, i + 2, i + 3));
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(out + i),
                          _mm256_and_si256(_mm256_srlv_epi64(copies, shifts), mask));
    }
  }
};
#endif

// Gives up on an array that `state` has no room for, and asks for some if the array could be real.
CFGKIT_STEP KernelResult AskForRoom(DecodeState& state, uint64_t position, uint64_t count,
                                    uint64_t width) {
  if (position + count * width <= state.limit) state.wanted_room = count;
  return {};
}

// Reads `count` operands. The groups lie at a fixed stride, so that none waits for the one before.
template <typename Cpu>
CFGKIT_STEP KernelResult ReadOperands(DecodeState& state, uint64_t position, uint64_t count,
                                      uint64_t* out) {
  constexpr unsigned kSqueezedBits = OperandGroup::kChunks * OperandGroup::kChunkBits;
  constexpr unsigned kLongestOperand = 64 + OperandGroup::kChunkBits - 1;
  if (count - 1 >= state.room) [[unlikely]] {
    return count == 0 ? KernelResult{position, out}
                      : AskForRoom(state, position, count, kOperandVbr);
  }
  static_assert(OperandGroup::kWidth % 8 == 0);
  const BitReader input = state.bits;
  const uint64_t end_byte = (state.kernel_end + 7) / 8;
  const unsigned shift = position % 8;
  uint64_t byte = position / 8;
  if (byte >= end_byte) return {};
  uint64_t word = input.WordAt(byte) >> shift;
  const OperandGroup* group = &OperandGroup::Of<Cpu::kHasPext>(word);
  uint64_t bits = Squeeze<Cpu::kHasPext>(word, ~uint64_t{0}, kOperandMasks);
  Cpu::Spread(bits, *group, out);
  // The start of an operand that the last group left unfinished.
  uint64_t head = 0;
  unsigned head_bits = 0;
  while (count > group->count) {
    if (group->count == 0) [[unlikely]] {  // A long number, such as a double.
      head |= bits << head_bits;
      head_bits += kSqueezedBits;
    } else {
      head = bits >> group->tail_start;
      head_bits = kSqueezedBits - group->tail_start;
    }
    out += group->count;
    count -= group->count;
    byte += OperandGroup::kWidth / 8;
    if (byte >= end_byte) return {};
    word = input.WordAt(byte) >> shift;
    group = &OperandGroup::Of<Cpu::kHasPext>(word);
    if (head_bits + group->head_bits > kLongestOperand) return {};
    bits = Squeeze<Cpu::kHasPext>(word, ~uint64_t{0}, kOperandMasks);
    Cpu::Spread(bits, *group, out);
    out[0] = head | (bits & LowBits(group->head_bits)) << head_bits;
  }
  return {8 * byte + shift + group->end[count - 1], out + count};
}

template <typename Cpu>
CFGKIT_STEP KernelResult Unabbreviated(const KernelStep* /*step*/, DecodeState& state,
                                       Window window, uint64_t* out) {
  constexpr unsigned kLongestHeader = 40;  // With no more, the code fits its field.
  state.record.code = static_cast<uint32_t>(window.TakeVbr<Cpu>(kOperandMasks));
  const uint64_t count = window.TakeVbr<Cpu>(kOperandMasks);
  if (window.used() > kLongestHeader) return {};
  return ReadOperands<Cpu>(state, window.position(), count, out);
}

template <typename Cpu>
CFGKIT_STEP KernelResult OperandArray(const KernelStep* /*step*/, DecodeState& state, Window window,
                                      uint64_t* out) {
  const uint64_t count = window.TakeVbr<Cpu>(kOperandMasks);
  if (window.overdrawn()) return {};
  return ReadOperands<Cpu>(state, window.position(), count, out);
}

template <typename Cpu, bool kIsChar6>
CFGKIT_STEP KernelResult FixedArray(const KernelStep* step, DecodeState& state, Window window,
                                    uint64_t* out) {
  const uint64_t count = window.TakeVbr<Cpu>(kOperandMasks);
  const uint32_t width = step->field.width;
  const uint64_t end_bit = window.position() + count * width;
  if (window.overdrawn() || end_bit >= state.kernel_end) return {};
  if (count > state.room) return AskForRoom(state, window.position(), count, width);
  const BitReader bits = state.bits;
  const uint32_t per_word = std::min(kSpreadOperands, BitReader::kPeekWidth / width);
  for (uint64_t i = 0; i < count; i += per_word) {
    Cpu::Split(bits.PeekUnchecked(window.position() + i * width), width, out + i);
  }
  if constexpr (kIsChar6) {
    for (uint64_t i = 0; i < count; ++i) out[i] = static_cast<uint8_t>(kChar6Alphabet[out[i]]);
  }
  return {end_bit, out + count};
}

// `kCount` scalars, of which those whose bit is set in `kVbrs` are VBRs. A word serves two VBRs.
template <typename Cpu, unsigned kCount, unsigned kVbrs>
CFGKIT_STEP KernelResult Shaped(const KernelStep* step, DecodeState& state, Window window,
                                uint64_t* out) {
  unsigned vbrs_in_word = 0;
#pragma GCC unroll 8
  for (unsigned i = 0; i != kCount; ++i) {
    const bool is_vbr = ((kVbrs >> i) & 1) != 0;
    if (is_vbr && ++vbrs_in_word > 2) {
      if (window.overdrawn()) return {};
      window.Reload(state);
      vbrs_in_word = 1;
    }
    out[i] = is_vbr ? window.TakeVbr<Cpu>(step[i].field) : window.TakeFixed(step[i].field);
  }
  if (window.overdrawn()) [[unlikely]] {
    return {};
  }
  if (kCount == 0 || step[kCount].kernel == nullptr) return {window.position(), out + kCount};
  return window.Continue(step + kCount, state, out + kCount);
}

KernelResult GiveUp(const KernelStep* /*step*/, DecodeState& /*state*/, uint64_t /*word*/,
                    uint64_t /*start*/, uint64_t /*used*/, uint64_t* /*out*/) {
  return {};
}

struct Kernels {
  Kernel unabbreviated;
  Kernel operand_array;
  Kernel fixed_array;
  Kernel char6_array;
  // A shape is the bits of `kVbrs` under a leading one that gives `kCount`.
  std::array<Kernel, 2 << kMaxShapedFields> shaped;
};

template <typename Cpu>
constexpr Kernels kKernels = []<size_t... kShapes>(std::index_sequence<kShapes...>) {
  return Kernels{Cpu::template Run<Unabbreviated<Cpu>>,
                 Cpu::template Run<OperandArray<Cpu>>,
                 Cpu::template Run<FixedArray<Cpu, false>>,
                 Cpu::template Run<FixedArray<Cpu, true>>,
                 {Cpu::template Run<Shaped<Cpu, std::bit_width(kShapes | 1) - 1, kShapes>>...}};
}
(std::make_index_sequence<2 << kMaxShapedFields>());

const Kernels& KernelsFor([[maybe_unused]] InstructionSet set) {
#ifdef __x86_64__
  if (set == InstructionSet::kAvx2) return kKernels<Avx2<true>>;
  if (set == InstructionSet::kAvx2WithoutPext) return kKernels<Avx2<false>>;
#endif
  return kKernels<Portable>;
}

FieldMasks MasksOf(AbbreviationField field) {
  using enum AbbreviationField::Encoding;
  if (field.encoding == kVbr) return kVbrMasks[field.value];
  if (field.encoding == kLiteral) return {.literal = field.value};
  return {.payload = LowBits(field.least_bits()), .width = field.least_bits()};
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

std::vector<KernelStep> PlanKernels(const RecordDecoder& decoder, InstructionSet set) {
  using enum AbbreviationField::Encoding;
  using Tail = RecordDecoder::Tail;
  constexpr AbbreviationField kOperand = AbbreviationField::Vbr(kOperandVbr);
  const Kernels& kernels = KernelsFor(set);
  const std::vector<AbbreviationField>& scalars = decoder.scalars;
  const AbbreviationField element = decoder.element;
  std::vector<KernelStep> steps(scalars.size() + 1);
  steps[0].kernel = GiveUp;
  if (!decoder.fault.empty()) return steps;
  if (decoder.code == kOperand && scalars.empty() && element == kOperand) {
    steps[0].kernel = kernels.unabbreviated;
  }
  if (decoder.code.encoding != kLiteral || decoder.code.value > UINT32_MAX ||
      decoder.tail == Tail::kBlob || (element.encoding == kVbr && element != kOperand) ||
      std::ranges::count(scalars, kChar6, &AbbreviationField::encoding) != 0) {
    return steps;
  }
  for (size_t first = 0; first == 0 || first < scalars.size(); first += kMaxShapedFields) {
    const size_t count = std::min<size_t>(scalars.size() - first, kMaxShapedFields);
    size_t shape = size_t{1} << count;
    for (size_t i = 0; i < count; ++i) {
      steps[first + i].field = MasksOf(scalars[first + i]);
      if (scalars[first + i].encoding == kVbr) shape |= size_t{1} << i;
    }
    steps[first].kernel = kernels.shaped[shape];
  }
  if (decoder.tail == Tail::kArray) {
    const Kernel fixed = element.encoding == kChar6 ? kernels.char6_array : kernels.fixed_array;
    steps.back() = {element == kOperand ? kernels.operand_array : fixed, MasksOf(element)};
  }
  return steps;
}

}  // namespace cfgkit::bitstream
