// The containers round a file's modules, as a tree.

#ifndef BITCODE_CONTAINER_LAYER_H_
#define BITCODE_CONTAINER_LAYER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>

namespace cfgkit::container {

enum class LayerKind : uint8_t {
  kStream,
  kAssembly,
  kWrapper,
  kArchive,
  kThinArchive,
  kUniversal,
  kElf,
  kOtherObject,
  kBundle,
  kTextBundle,
  kCompressedBundle,
  kOffloadBinary,
  kDxbc,
  kMetallib,
};

inline constexpr size_t kNoLayer = SIZE_MAX;

struct Layer {
  LayerKind kind = LayerKind::kStream;
  size_t parent = kNoLayer;
  // Within the parent's `content`, or the file. Only a thin archive's members lie elsewhere.
  std::string_view bytes;
  // The same, unless the layer is compressed.
  std::string_view content;
  std::shared_ptr<const void> content_owner = nullptr;
};

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_LAYER_H_
