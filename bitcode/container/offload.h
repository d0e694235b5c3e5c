// The containers of clang's offloading drivers: bundles, which may be text or compressed, and
// offload binaries. A linker joins the binary kinds end to end.

#ifndef BITCODE_CONTAINER_OFFLOAD_H_
#define BITCODE_CONTAINER_OFFLOAD_H_

#include <cstdint>
#include <string_view>

#include "absl/status/statusor.h"
#include "bitcode/container/container.h"
#include "bitcode/container/fields.h"

namespace cfgkit::container {

// Also starts the name of each section of a bundled object.
inline constexpr std::string_view kBundleMagic = "__CLANG_OFFLOAD_BUNDLE__";

inline constexpr Field kOffloadBinarySize{8, 8};

// "gfx90a:xnack+", for the bundle entry "hip-amdgcn-amd-amdhsa--gfx90a:xnack+".
std::string_view ProcessorOf(std::string_view entry_id);

struct CompressedBundle {
  Compression method;
  // A field that the header's version lacks has no width. The hash is the first bytes of an MD5.
  Field total_size, content_size, content_hash;
  std::string_view header;
  std::string_view compressed;
};

absl::StatusOr<CompressedBundle> ReadCompressedBundle(std::string_view file);

// Where the last table or string starts, in an offload binary whose parts can be listed.
uint64_t LastOffloadTable(std::string_view file);

// How many bytes the container at the start of `bytes` claims.
uint64_t BundleLength(std::string_view bytes);
uint64_t CompressedBundleLength(std::string_view bytes);
uint64_t OffloadBinaryLength(std::string_view bytes);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_OFFLOAD_H_
