// Tells kinds of file apart by their first bytes.

#ifndef BITCODE_CONTAINER_FORMAT_H_
#define BITCODE_CONTAINER_FORMAT_H_

#include <cstdint>
#include <optional>
#include <string_view>

#include "bitcode/container/fields.h"
#include "bitcode/container/layer.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {

inline constexpr std::string_view kBitcodeMagicBytes = "BC\xC0\xDE";

// Apple's wrapper. Zeros usually follow it, up to a multiple of `kWrapperPadding` bytes.
inline constexpr std::string_view kWrapperMagicBytes = "\xDE\xC0\x17\x0B";
inline constexpr Field kWrapperOffset{8, 4};
inline constexpr Field kWrapperSize{12, 4};
inline constexpr uint64_t kWrapperHeaderSize = 20;
inline constexpr uint64_t kWrapperPadding = 16;

inline constexpr std::string_view kAppleBundle =
    "Apple's __bundle, a xar archive, which cfgkit cannot open; unpack it with xar";
inline constexpr std::string_view kNvidiaFatbin = "NVIDIA's fatbin, which cfgkit cannot open";

struct Format {
  // Short, for the place of a module: "ELF". Empty unless the format is a container.
  std::string_view name;
  // Completes "this is ..." for a file in which no module was found.
  std::string_view without_bitcode;
  // Whether it may hold bitcode that we cannot reach, which then says more than what is round it.
  bool is_closed = false;

  std::optional<LayerKind> kind = std::nullopt;
  // Null for a thin archive or a compressed bundle, whose parts are not in its bytes.
  Parts (*list_parts)(std::string_view file) = nullptr;
  // See `FoundModule::why_fixed`.
  std::string_view why_fixed = {};
  // For a container that others may follow; never 0.
  uint64_t (*length)(std::string_view bytes) = nullptr;
};

// Null for bitcode itself, for assembly, and for anything unknown.
const Format* IdentifyFormat(std::string_view file);

// Whether `bytes` start as bitcode does, bare or in Apple's wrapper.
bool StartsWithBitcode(std::string_view bytes);

// Whether no NUL comes early in `bytes`, as one does in each binary format.
bool LooksLikeText(std::string_view bytes);

// Whether `file` is text of no other format, and so can only be LLVM assembly. An empty file is
// not.
bool IsText(std::string_view file);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_FORMAT_H_
