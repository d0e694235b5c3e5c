// The compression of offload bundles, apart from the rest because it needs zlib and zstd.
//
//   LoadModuleFile("kernels.bc", {.module = 0, .find = {.decompress = Decompress}});

#ifndef BITCODE_COMPRESSION_COMPRESSION_H_
#define BITCODE_COMPRESSION_COMPRESSION_H_

#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "bitcode/container/container.h"

namespace cfgkit {

// An error unless the data fills `result` exactly.
absl::Status Decompress(Compression method, std::string_view compressed, std::span<char> result);

// Appends to `result`.
absl::Status Compress(Compression method, std::string_view bytes, std::string& result);

}  // namespace cfgkit

#endif  // BITCODE_COMPRESSION_COMPRESSION_H_
