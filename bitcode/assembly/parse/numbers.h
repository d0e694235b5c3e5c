// From the spelling of an integer to its bits, in 64-bit words with the low word first.

#ifndef BITCODE_ASSEMBLY_PARSE_NUMBERS_H_
#define BITCODE_ASSEMBLY_PARSE_NUMBERS_H_

#include <cstdint>
#include <string_view>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"

namespace cfgkit::parse {

using Words = absl::InlinedVector<uint64_t, 2>;

// An error's message reads on from the number: "is not an integer".

// Decimal, `u0x...` or `s0x...`. A value that is too wide wraps, as it does for LLVM.
absl::StatusOr<Words> IntegerWords(std::string_view text, uint32_t bits);

}  // namespace cfgkit::parse

#endif  // BITCODE_ASSEMBLY_PARSE_NUMBERS_H_
