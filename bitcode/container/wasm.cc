// WebAssembly objects, which hold bitcode in a custom section.

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

constexpr uint64_t kHeaderSize = 8;
constexpr char kCustomSection = 0;

// Removes from `bytes` a 32-bit LEB128 length and that many bytes, and returns the latter.
std::optional<std::string_view> TakeSized(std::string_view& bytes) {
  uint64_t size = 0;
  for (int shift = 0; shift < 32 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    size |= uint64_t{byte & 0x7Fu} << shift;
    if (byte & 0x80) continue;
    if (size > bytes.size()) break;
    const std::string_view taken = bytes.substr(0, size);
    bytes.remove_prefix(size);
    return taken;
  }
  return std::nullopt;
}

}  // namespace

Parts WasmParts(std::string_view file) {
  if (!Fields(file).Holds(0, kHeaderSize)) return Truncated("the header");
  std::vector<Part> parts;
  for (std::string_view rest = file.substr(kHeaderSize); !rest.empty();) {
    const char kind = rest.front();
    rest.remove_prefix(1);
    std::optional<std::string_view> section = TakeSized(rest);
    if (!section) return Truncated("a section");
    if (kind != kCustomSection) continue;
    const std::optional<std::string_view> name = TakeSized(*section);
    if (!name) return Truncated("a section's name");
    if (std::optional<Part> part = SectionPart(name->substr(0, kMaxPartNameLength))) {
      part->offset = section->data() - file.data();
      part->size = section->size();
      parts.push_back(*part);
    }
  }
  return parts;
}

}  // namespace cfgkit::container
