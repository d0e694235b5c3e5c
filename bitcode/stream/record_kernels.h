// Straight-line decoders for the usual shapes of record, on processors that have BMI2.

#ifndef BITCODE_STREAM_RECORD_KERNELS_H_
#define BITCODE_STREAM_RECORD_KERNELS_H_

#include "bitcode/stream/record_decoder.h"

namespace cfgkit::bitstream {

// Gives `decoder` a faster function with the same results, if this processor has one for its shape.
RecordDecoder WithKernel(RecordDecoder decoder);

}  // namespace cfgkit::bitstream

#endif  // BITCODE_STREAM_RECORD_KERNELS_H_
