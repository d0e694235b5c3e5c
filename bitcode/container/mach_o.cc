// Mach-O objects and programs, and universal files that hold one for each processor.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::container {
namespace {

constexpr Field kMagic{0, 4};
constexpr uint64_t kMagic64 = 0xFEEDFACF;
constexpr Field kCommandCount{16, 4};

constexpr Field kCommandKind{0, 4};
constexpr Field kCommandSize{4, 4};
constexpr uint64_t kMinCommandSize = 8;

// A section's header starts with its own name and then its segment's.
constexpr uint64_t kSectionNameLength = 16;

struct MachOLayout {
  uint64_t header_size, segment_command, segment_header_size;
  Field section_count;
  uint64_t section_header_size;
  Field section_offset, section_size;
};

constexpr MachOLayout kMachO32{28, 0x01, 56, {48, 4}, 68, {40, 4}, {36, 4}};
constexpr MachOLayout kMachO64{32, 0x19, 72, {64, 4}, 80, {48, 4}, {40, 8}};

constexpr uint64_t kUniversalMagic64 = 0xCAFEBABF;
constexpr Field kSliceCount{4, 4};
constexpr uint64_t kUniversalHeaderSize = 8;
constexpr Field kSliceProcessor{0, 4};

struct SliceLayout {
  uint64_t header_size;
  Field offset, size, alignment_power;
};

constexpr SliceLayout kSliceLayout32{20, {8, 4}, {12, 4}, {16, 4}};
constexpr SliceLayout kSliceLayout64{32, {8, 8}, {16, 8}, {24, 4}};
constexpr uint64_t kMaxAlignmentPower = 15;

std::string_view ProcessorName(uint64_t processor) {
  switch (processor) {
    case 0x00000007:
      return "i386";
    case 0x01000007:
      return "x86_64";
    case 0x0000000C:
      return "arm";
    case 0x0100000C:
      return "arm64";
    case 0x0200000C:
      return "arm64_32";
    default:
      return "slice";
  }
}

absl::Status AddSections(Fields segment, const MachOLayout& layout, std::vector<Part>& parts) {
  const uint64_t count = segment[layout.section_count];
  if (!segment.Holds(layout.segment_header_size, layout.section_header_size, count)) {
    return Truncated("a segment's section table");
  }
  for (uint64_t i = 0; i < count; ++i) {
    const Fields section = segment.At(layout.segment_header_size + i * layout.section_header_size);
    if (section.Text(kSectionNameLength, kSectionNameLength) != "__LLVM") continue;
    if (std::optional<Part> part = SectionPart(section.Text(0, kSectionNameLength))) {
      part->offset = section[layout.section_offset];
      part->size = section[layout.section_size];
      parts.push_back(*part);
    }
  }
  return absl::OkStatus();
}

}  // namespace

Parts MachOParts(std::string_view file) {
  const Fields object(file, file.starts_with("\xFE\xED") ? std::endian::big : std::endian::little);
  const MachOLayout& layout = object[kMagic] == kMagic64 ? kMachO64 : kMachO32;
  if (!object.Holds(0, layout.header_size)) return Truncated("the header");

  std::vector<Part> parts;
  Fields commands = object.At(layout.header_size);
  for (uint64_t left = object[kCommandCount]; left > 0; --left) {
    const uint64_t size = commands[kCommandSize];
    if (size < kMinCommandSize || size > commands.size()) return Truncated("a load command");
    if (commands[kCommandKind] == layout.segment_command) {
      CFGKIT_RETURN_IF_ERROR(AddSections(commands.At(0, size), layout, parts));
    }
    commands = commands.At(size);
  }
  return parts;
}

Parts UniversalParts(std::string_view file) {
  const Fields universal(file, std::endian::big);
  const SliceLayout& layout =
      universal[kMagic] == kUniversalMagic64 ? kSliceLayout64 : kSliceLayout32;
  const uint64_t count = universal[kSliceCount];
  if (!universal.Holds(kUniversalHeaderSize, layout.header_size, count)) {
    return Truncated("the table of processors");
  }
  std::vector<Part> parts;
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t position = kUniversalHeaderSize + i * layout.header_size;
    const Fields slice = universal.At(position);
    parts.push_back({ProcessorName(slice[kSliceProcessor]), slice[layout.offset],
                     slice[layout.size], layout.offset.In(position), layout.size.In(position),
                     uint64_t{1} << std::min(slice[layout.alignment_power], kMaxAlignmentPower)});
  }
  return parts;
}

}  // namespace cfgkit::container
