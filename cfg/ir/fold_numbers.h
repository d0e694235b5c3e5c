// Arithmetic on integers of up to 64 bits.

#ifndef CFG_IR_FOLD_NUMBERS_H_
#define CFG_IR_FOLD_NUMBERS_H_

#include <cstdint>
#include <optional>

#include "cfg/ir/opcodes.h"

namespace cfgkit::internal {

// A binary operator on operands of `bits` bits, or a cast of `left`. The caller truncates the
// result. None for any other opcode, and where the result is poison or the behaviour undefined.
std::optional<uint64_t> FoldNumbers(Opcode opcode, uint32_t bits, uint64_t left, uint64_t right);

}  // namespace cfgkit::internal

#endif  // CFG_IR_FOLD_NUMBERS_H_
