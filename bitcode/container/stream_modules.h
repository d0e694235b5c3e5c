// Splits one bitstream into its modules.

#ifndef BITCODE_CONTAINER_STREAM_MODULES_H_
#define BITCODE_CONTAINER_STREAM_MODULES_H_

#include <cstddef>
#include <string_view>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/container/container.h"

namespace cfgkit::container {

// So many bytes after the last module are ignored whatever they are, as LLVM ignores them.
inline constexpr size_t kMaxStrayBytes = 8;

// An error if `contents` may have no further module.
absl::Status CheckModuleCount(const FileContents& contents);

// Whether `bytes` are only filler after a stream: one byte repeated, or zeros and white space.
bool IsPadding(std::string_view bytes);

// Adds to `contents` a copy of `place` for each module of the stream that starts `bytes`, and
// returns the stream's length. On an error it adds at least one, so that the stream can be shown.
absl::StatusOr<size_t> AddStreamModules(std::string_view bytes, const FoundModule& place,
                                        FileContents& contents);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_STREAM_MODULES_H_
