// What each fuzzer defines, and libFuzzer or the mutation driver calls.

#ifndef TOOLS_FUZZ_ENTRY_POINT_H_
#define TOOLS_FUZZ_ENTRY_POINT_H_

#include <cstddef>
#include <cstdint>

// Returns 0, or -1 for an input that is not worth keeping.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

#endif  // TOOLS_FUZZ_ENTRY_POINT_H_
