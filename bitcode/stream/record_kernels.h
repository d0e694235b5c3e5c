// Straight-line decoders for the usual shapes of record. This is the inner loop of reading.
//
// A record is decoded by a chain of kernels, each of which takes up to four fields, or the array,
// and then jumps to the next. A kernel handles only the common case. For anything else (the last
// bytes of the input, a very long number) it gives up, and the record is left to its RecordDecoder.
// With that alone, `cfgtool info` takes 2.6 times the instructions on PostgreSQL.

#ifndef BITCODE_STREAM_RECORD_KERNELS_H_
#define BITCODE_STREAM_RECORD_KERNELS_H_

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "bitcode/stream/record_decoder.h"

namespace cfgkit::bitstream {

// The kernels are compiled once for each of these. On PostgreSQL, `cfgtool info` takes 31% more
// instructions with the first than with the last, and 17% more with the second.
enum class InstructionSet : uint8_t {
  kPortable,
  kAvx2WithoutPext,  // AMD's processors before Zen 3 take hundreds of cycles over PEXT.
  kAvx2,             // With BMI2.
};

InstructionSet FastestInstructionSet();

// A scalar field, as masks over the next bits of the stream.
struct FieldMasks {
  uint64_t payload = 0;       // The bits that belong to the value.
  uint64_t continuation = 0;  // The top bit of each VBR chunk.
  // Where the upper half of each 2, 4 and 8 chunks lies once the gaps among those are closed.
  std::array<uint64_t, 3> upper_halves = {};
  uint64_t literal = 0;
  uint64_t width = 0;
};

struct KernelStep;

struct KernelResult {
  uint64_t end_bit = UINT64_MAX;  // Beyond every limit if the kernel gave up.
  const uint64_t* operands_end = nullptr;
};

// The bits at `start` were loaded, `used` of them are taken, and `word` has the rest.
using Kernel = KernelResult (*)(const KernelStep* step, DecodeState& state, uint64_t word,
                                uint64_t start, uint64_t used, uint64_t* out);

// A field, or the elements of the array, and the kernel that starts there if one does.
struct KernelStep {
  Kernel kernel = nullptr;
  FieldMasks field;
};

// The first step has a kernel, if only one that gives up.
std::vector<KernelStep> PlanKernels(const RecordDecoder& decoder,
                                    InstructionSet set = FastestInstructionSet());

// All that it takes to start a chain, so that the jump waits for one load only.
class KernelChain {
 public:
  // `steps` are those of `decoder`, and outlive the chain.
  KernelChain(const RecordDecoder& decoder, const std::vector<KernelStep>& steps)
      : kernel_(steps[0].kernel), steps_(steps.data()), code_(decoder.code.value) {}

  // Decodes the record at the position of `state`, which must be before its `kernel_end`. `word`
  // has the bits there, which start with an id of `id_width`. On false, the position is unchanged.
  // Of `state.record`, it sets only the code.
  [[gnu::always_inline]] bool Decode(DecodeState& state, uint64_t word, uint64_t id_width,
                                     std::span<const uint64_t>& operands) const {
    state.record.code = code_;
    const KernelResult result = kernel_(steps_, state, word >> id_width, state.bits.position(),
                                        id_width, state.operands.data());
    if (result.end_bit > state.limit) [[unlikely]] {
      return false;
    }
    state.bits.Seek(result.end_bit);
    operands = {state.operands.data(), result.operands_end};
    return true;
  }

 private:
  Kernel kernel_;
  const KernelStep* steps_;
  uint32_t code_;
};

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_KERNELS_H_
