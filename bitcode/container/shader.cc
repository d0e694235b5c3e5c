#include "bitcode/container/shader.h"

#include <cstdint>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {

Parts DxbcParts(std::string_view file) {
  const Fields shader(file);
  const uint64_t count = shader[dxbc::kPartCount];
  if (!shader.Holds(dxbc::kHeaderSize, dxbc::kPartOffset.width, count)) {
    return Truncated("the table of parts");
  }

  std::vector<Part> programs;
  std::vector<Part> descriptions;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t offset =
        shader.At(dxbc::kHeaderSize + i * dxbc::kPartOffset.width)[dxbc::kPartOffset];
    if (!shader.Holds(offset, dxbc::kPartHeaderSize)) return Truncated("a part");
    const std::string_view name = shader.Text(offset, dxbc::kPartNameLength);
    if (name != "DXIL" && name != "ILDB" && name != "STAT") continue;
    const uint64_t header_offset = offset + dxbc::kBitcodeHeaderOffset;
    if (!shader.Holds(header_offset, dxbc::kBitcodeHeaderSize)) return Truncated("a part's header");
    const Fields header = shader.At(header_offset);
    if (!header.bytes().starts_with("DXIL")) continue;  // Before Shader Model 6, STAT is counters.
    const Part part{.name = name,
                    .offset = header_offset + header[dxbc::kBitcodeOffset],
                    .size = header[dxbc::kBitcodeSize],
                    .size_slot = dxbc::kBitcodeSize.In(header_offset),
                    .auxiliary = name != "DXIL"};
    (part.auxiliary ? descriptions : programs).push_back(part);
  }
  programs.insert(programs.end(), descriptions.begin(), descriptions.end());
  return programs;
}

Parts MetallibParts(std::string_view file) {
  if (!Fields(file).Holds(0, metallib::kHeaderSize)) return Truncated("the header");
  const Fields modules = Fields(file).At(metallib::kModulesSection);
  return std::vector<Part>{
      {"", modules[metallib::kSectionOffset], modules[metallib::kSectionSize]}};
}

}  // namespace cfgkit::container
