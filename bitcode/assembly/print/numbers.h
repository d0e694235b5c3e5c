// Integers and sets of flags, as assembly spells them.

#ifndef BITCODE_ASSEMBLY_PRINT_NUMBERS_H_
#define BITCODE_ASSEMBLY_PRINT_NUMBERS_H_

#include <cstdint>
#include <span>
#include <string_view>

#include "bitcode/assembly/print/text_buffer.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/opcodes.h"

namespace cfgkit::assembly {

// An integer of `bits` bits, low word first. Missing words are zero.
void PrintWideInteger(TextBuffer& out, std::span<const uint64_t> words, uint64_t bits,
                      bool is_signed);

// The keywords of an instruction's or expression's flags, each after a space.
void PrintFlags(TextBuffer& out, Opcode opcode, uint8_t flags);

// The keyword of each set of bits that `bits` has, and then any other bits as a number.
void PrintBitSet(TextBuffer& out, uint64_t bits, std::span<const Keyword> keywords,
                 std::string_view separator, std::string_view prefix = {});

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_PRINT_NUMBERS_H_
