#include "bitcode/container/elf.h"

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

constexpr Field kClass{4, 1};
constexpr Field kByteOrder{5, 1};
constexpr uint64_t kClass64 = 2;
constexpr uint64_t kBigEndian = 2;

constexpr Field kFileType{16, 2};
constexpr uint64_t kRelocatableFile = 1;

constexpr Field kSectionName{0, 4};
constexpr Field kSectionType{4, 4};
constexpr uint64_t kTypeNull = 0;
constexpr uint64_t kTypeRelocationsWithAddends = 4;
constexpr uint64_t kTypeNoBits = 8;
constexpr uint64_t kTypeRelocations = 9;
constexpr uint64_t kFlagLoaded = 2;
// With too many sections for the file header, section 0 holds the count and this index.
constexpr uint64_t kIndexInSectionZero = 0xFFFF;
// Only the alignment in memory matters beyond this.
constexpr uint64_t kMaxFileAlignment = 64;

struct ElfLayout {
  uint64_t header_size;
  Field segments_offset, table_offset, section_count, names_index;
  uint64_t section_header_size;
  Field section_flags, section_offset, section_size, section_link, section_info, section_alignment;
};

constexpr ElfLayout kElf32{52,     {28, 4}, {32, 4}, {48, 2}, {50, 2}, 40,
                           {8, 4}, {16, 4}, {20, 4}, {24, 4}, {28, 4}, {32, 4}};
constexpr ElfLayout kElf64{64,     {32, 8}, {40, 8}, {60, 2}, {62, 2}, 64,
                           {8, 8}, {24, 8}, {32, 8}, {40, 4}, {44, 4}, {48, 8}};

// For each section, whether relocations apply to it.
std::vector<bool> RelocatedSections(Fields table, uint64_t count, const ElfLayout& layout) {
  std::vector<bool> relocated(count);
  for (uint64_t i = 0; i < count; ++i) {
    const Fields section = table.At(i * layout.section_header_size);
    const uint64_t type = section[kSectionType];
    if (type != kTypeRelocations && type != kTypeRelocationsWithAddends) continue;
    if (section[layout.section_info] < count) relocated[section[layout.section_info]] = true;
  }
  return relocated;
}

}  // namespace

absl::StatusOr<ElfSections> ReadElfSections(std::string_view file) {
  const std::endian order =
      Fields(file)[kByteOrder] == kBigEndian ? std::endian::big : std::endian::little;
  const Fields elf(file, order);
  const ElfLayout& layout = elf[kClass] == kClass64 ? kElf64 : kElf32;
  if (!elf.Holds(0, layout.header_size)) return Truncated("the header");

  ElfSections result{order, {"", elf[layout.table_offset]}, {}};
  if (result.table.offset == 0) return result;
  const Fields table = elf.At(result.table.offset);
  uint64_t count = elf[layout.section_count];
  if (count == 0) count = table[layout.section_size];
  if (count == 0 || !table.Holds(0, layout.section_header_size, count)) {
    return Truncated("the section table");
  }

  uint64_t names_index = elf[layout.names_index];
  if (names_index == kIndexInSectionZero) names_index = table[layout.section_link];
  const Fields names_header = table.At(names_index * layout.section_header_size);
  const Fields names = elf.At(names_header[layout.section_offset]);
  if (names_index >= count || names.size() < names_header[layout.section_size]) {
    return Truncated("the table of section names");
  }

  result.table.size = count * layout.section_header_size;
  result.table.offset_slot = layout.table_offset.In(0);
  result.table.alignment = layout.table_offset.width;
  const bool linked = elf[kFileType] != kRelocatableFile || elf[layout.segments_offset] != 0;
  const std::vector<bool> relocated = RelocatedSections(table, count, layout);
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t position = result.table.offset + i * layout.section_header_size;
    const Fields section = elf.At(position);
    if (section[kSectionType] == kTypeNull || section[kSectionType] == kTypeNoBits) continue;
    const bool addressed = relocated[i] || (section[layout.section_flags] & kFlagLoaded) != 0;
    result.sections.push_back(
        {.name = names.Text(section[kSectionName], kMaxPartNameLength),
         .offset = section[layout.section_offset],
         .size = section[layout.section_size],
         .offset_slot = layout.section_offset.In(position),
         .size_slot = layout.section_size.In(position),
         .alignment = std::bit_ceil(std::min(section[layout.section_alignment], kMaxFileAlignment)),
         .why_fixed = linked      ? "the file is already linked"
                      : addressed ? "the program refers to its address"
                                  : ""});
  }
  return result;
}

Parts ElfParts(std::string_view file) {
  CFGKIT_ASSIGN_OR_RETURN(const ElfSections elf, ReadElfSections(file));
  std::vector<Part> parts;
  for (const Part& section : elf.sections) {
    std::optional<Part> part = SectionPart(section.name);
    if (!part) continue;
    part->offset = section.offset;
    part->size = section.size;
    if (part->why_fixed.empty()) part->why_fixed = section.why_fixed;
    parts.push_back(*part);
  }
  return parts;
}

}  // namespace cfgkit::container
