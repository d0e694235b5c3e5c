// Floating-point numbers, as each release spells them.

#ifndef BITCODE_ASSEMBLY_PRINT_FLOATS_H_
#define BITCODE_ASSEMBLY_PRINT_FLOATS_H_

#include <cstdint>

#include "bitcode/assembly/print/text_buffer.h"
#include "cfg/ir/dialect.h"
#include "cfg/ir/types.h"

namespace cfgkit::assembly {

// `low` and `high` are the words of its bits.
void PrintFloat(TextBuffer& out, LlvmVersion version, TypeKind kind, uint64_t low, uint64_t high);

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_FLOATS_H_
