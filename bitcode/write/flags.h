// The flags of instructions and constant expressions, as each release stores them.

#ifndef BITCODE_WRITE_FLAGS_H_
#define BITCODE_WRITE_FLAGS_H_

#include <cstdint>

#include "cfg/ir/dialect.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::write {

// Old releases have one bit for `fast`, beside those that it implies, and one for `inbounds`.
inline uint16_t EncodeFlags(Opcode opcode, uint8_t flags, LlvmVersion version) {
  constexpr uint8_t kOldFast = 0x1F;
  constexpr uint8_t kOldInBounds = 1;
  if (opcode == Opcode::kGetElementPtr) {
    return version < Llvm(19) && flags == kGepInBounds ? kOldInBounds : flags;
  }
  if (opcode == Opcode::kUIToFP) return (flags & kAllFastMath) << 1 | (flags & kNonNeg);
  return version < Llvm(6) && flags == kAllFastMath ? kOldFast : flags;
}

}  // namespace cfgkit::write

#endif  // BITCODE_WRITE_FLAGS_H_
