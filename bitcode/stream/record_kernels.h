// Straight-line decoders for the usual shapes of record.

#ifndef BITCODE_STREAM_RECORD_KERNELS_H_
#define BITCODE_STREAM_RECORD_KERNELS_H_

#include <cstdint>

#include "bitcode/stream/record_decoder.h"

namespace cfgkit::bitstream {

// The kernels are compiled once for each of these.
enum class InstructionSet : uint8_t {
  kPortable,
  kAvx2WithoutPext,  // AMD's processors before Zen 3 take hundreds of cycles over PEXT.
  kAvx2,             // With BMI2.
};

InstructionSet FastestInstructionSet();

// Gives `decoder` a faster function with the same results, if there is one for its shape.
RecordDecoder WithKernel(RecordDecoder decoder, InstructionSet set = FastestInstructionSet());

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_KERNELS_H_
