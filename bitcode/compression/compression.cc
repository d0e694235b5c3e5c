#include "bitcode/compression/compression.h"

#include <zlib.h>
#include <zstd.h>

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace cfgkit {
namespace {

absl::Status Damaged(const char* cause) {
  return absl::InvalidArgumentError(std::string("the compressed data is damaged: ") + cause);
}

absl::Status CannotCompress(const char* cause) {
  return absl::ResourceExhaustedError(std::string("cannot compress: ") + cause);
}

}  // namespace

absl::Status Decompress(Compression method, std::string_view compressed, std::span<char> result) {
  uLongf size = result.size();
  if (method == Compression::kZstd) {
    size = ZSTD_decompress(result.data(), result.size(), compressed.data(), compressed.size());
    if (ZSTD_isError(size) != 0) return Damaged(ZSTD_getErrorName(size));
  } else {
    const int code =
        uncompress(reinterpret_cast<Bytef*>(result.data()), &size,
                   reinterpret_cast<const Bytef*>(compressed.data()), compressed.size());
    if (code != Z_OK) return Damaged(zError(code));
  }
  return size == result.size() ? absl::OkStatus() : Damaged("it is shorter than its header says");
}

absl::Status Compress(Compression method, std::string_view bytes, std::string& result) {
  const size_t start = result.size();
  uLongf size =
      method == Compression::kZstd ? ZSTD_compressBound(bytes.size()) : compressBound(bytes.size());
  result.resize(start + size);
  if (method == Compression::kZstd) {
    const std::unique_ptr<ZSTD_CCtx, size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                     ZSTD_freeCCtx);
    if (context == nullptr) return CannotCompress("no memory");
    // The modules for two processors are much alike, and may lie megabytes apart.
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_enableLongDistanceMatching, 1);
    size = ZSTD_compress2(context.get(), &result[start], size, bytes.data(), bytes.size());
    if (ZSTD_isError(size) != 0) return CannotCompress(ZSTD_getErrorName(size));
  } else {
    const int code = compress(reinterpret_cast<Bytef*>(&result[start]), &size,
                              reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    if (code != Z_OK) return CannotCompress(zError(code));
  }
  result.resize(start + size);
  return absl::OkStatus();
}

}  // namespace cfgkit
