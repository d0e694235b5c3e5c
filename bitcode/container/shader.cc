// The shader containers of DirectX and Metal.

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

constexpr Field kDxbcPartCount{28, 4};
constexpr uint64_t kDxbcHeaderSize = 32;
constexpr Field kDxbcPartOffset{0, 4};  // An entry of the table that follows the header.

// A part that holds a program has its name and size, two words, and then a bitcode header.
constexpr uint64_t kPartNameLength = 4;
constexpr uint64_t kPartHeaderSize = 8;
constexpr uint64_t kBitcodeHeaderOffset = 16;
constexpr uint64_t kBitcodeHeaderSize = 16;
constexpr Field kBitcodeOffset{8, 4};  // From the bitcode header.
constexpr Field kBitcodeSize{12, 4};

constexpr uint64_t kMetallibHeaderSize = 88;
constexpr Field kMetallibBitcodeOffset{72, 8};
constexpr Field kMetallibBitcodeSize{80, 8};

}  // namespace

Parts DxbcParts(std::string_view file) {
  const Fields dxbc(file);
  const uint64_t count = dxbc[kDxbcPartCount];
  if (!dxbc.Holds(kDxbcHeaderSize, kDxbcPartOffset.width, count))
    return Truncated("the table of parts");

  std::vector<Part> parts;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t offset = dxbc.At(kDxbcHeaderSize + i * kDxbcPartOffset.width)[kDxbcPartOffset];
    if (!dxbc.Holds(offset, kPartHeaderSize)) return Truncated("a part");
    const std::string_view name = dxbc.Text(offset, kPartNameLength);
    if (name != "DXIL" && name != "ILDB" && name != "STAT") continue;
    const uint64_t header_offset = offset + kBitcodeHeaderOffset;
    if (!dxbc.Holds(header_offset, kBitcodeHeaderSize)) return Truncated("a part's header");
    const Fields header = dxbc.At(header_offset);
    if (!header.bytes().starts_with("DXIL")) continue;  // Before Shader Model 6, STAT is counters.
    parts.push_back({name, header_offset + header[kBitcodeOffset], header[kBitcodeSize],
                     /*auxiliary=*/name != "DXIL"});
  }
  std::ranges::stable_partition(parts, [](const Part& part) { return !part.auxiliary; });
  return parts;
}

Parts MetallibParts(std::string_view file) {
  const Fields library(file);
  if (!library.Holds(0, kMetallibHeaderSize)) return Truncated("the header");
  return std::vector<Part>{{"", library[kMetallibBitcodeOffset], library[kMetallibBitcodeSize]}};
}

}  // namespace cfgkit::container
