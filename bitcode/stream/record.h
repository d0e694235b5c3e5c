// One decoded record of a bitstream.

#ifndef BITCODE_STREAM_RECORD_H_
#define BITCODE_STREAM_RECORD_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace cfgkit {

struct Record {
  // In a record from a Cursor, this many numbers after the last operand may be read, and ignored.
  static constexpr size_t kSpareOperands = 16;

  uint32_t code = 0;
  // Scalar fields and array elements in one list, so that the choice of abbreviation is invisible.
  std::span<const uint64_t> operands;
  std::string_view blob;
};

}  // namespace cfgkit

#endif  // BITCODE_STREAM_RECORD_H_
