// The hash functions that an object for link-time optimisation is written with.

#ifndef BITCODE_LTO_DIGESTS_H_
#define BITCODE_LTO_DIGESTS_H_

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

namespace cfgkit {

using ModuleHash = std::array<uint32_t, 5>;

// The writer is given them, so that it depends on no library of hashes: see `kLlvmDigests`.
struct LtoDigests {
  // Of the pieces, joined.
  ModuleHash (*module_hash)(std::span<const std::string_view> pieces);
  // The number by which summaries know a name.
  uint64_t (*guid)(std::string_view name);
};

}  // namespace cfgkit

#endif  // BITCODE_LTO_DIGESTS_H_
