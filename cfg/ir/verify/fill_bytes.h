// Clears a table of plain records.

#ifndef CFG_IR_VERIFY_FILL_BYTES_H_
#define CFG_IR_VERIFY_FILL_BYTES_H_

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace cfgkit::verify {

// For records whose default value is one byte repeated. GCC's own loop takes five instructions for
// each.
template <typename T>
void FillBytes(T* records, size_t count, uint8_t byte) {
  if (count != 0) std::memset(static_cast<void*>(records), byte, count * sizeof(T));
}

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_FILL_BYTES_H_
