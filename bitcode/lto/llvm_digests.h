// The hash functions that LLVM uses. They need libmd.

#ifndef BITCODE_LTO_LLVM_DIGESTS_H_
#define BITCODE_LTO_LLVM_DIGESTS_H_

#include "bitcode/lto/digests.h"

namespace cfgkit {

// SHA-1 for a module, and the first half of MD5 for a name.
extern const LtoDigests kLlvmDigests;

}  // namespace cfgkit

#endif  // BITCODE_LTO_LLVM_DIGESTS_H_
