// Integers of any width, in 64-bit words with the low word first.

#ifndef BITCODE_ASSEMBLY_WIDE_INTEGERS_H_
#define BITCODE_ASSEMBLY_WIDE_INTEGERS_H_

#include <cstdint>
#include <span>

namespace cfgkit::assembly {

constexpr uint64_t WordsFor(uint64_t bits) { return (bits + 63) / 64; }

// In two's complement.
inline void Negate(std::span<uint64_t> words) {
  bool carry = true;
  for (uint64_t& word : words) {
    word = ~word + (carry ? 1 : 0);
    carry = carry && word == 0;
  }
}

}  // namespace cfgkit::assembly

#endif  // BITCODE_ASSEMBLY_WIDE_INTEGERS_H_
