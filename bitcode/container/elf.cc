// ELF objects and programs, of either word size and byte order.

#include <bit>
#include <cstdint>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

constexpr Field kClass{4, 1};
constexpr Field kByteOrder{5, 1};
constexpr uint64_t kClass64 = 2;
constexpr uint64_t kBigEndian = 2;

constexpr Field kSectionName{0, 4};
constexpr Field kSectionType{4, 4};
constexpr uint64_t kTypeNoBits = 8;
// With too many sections for the file header, section 0 holds the count and this index.
constexpr uint64_t kIndexInSectionZero = 0xFFFF;

struct ElfLayout {
  uint64_t header_size;
  Field table_offset, section_count, names_index;
  uint64_t section_header_size;
  Field section_offset, section_size, section_link;
};

constexpr ElfLayout kElf32{52, {32, 4}, {48, 2}, {50, 2}, 40, {16, 4}, {20, 4}, {24, 4}};
constexpr ElfLayout kElf64{64, {40, 8}, {60, 2}, {62, 2}, 64, {24, 8}, {32, 8}, {40, 4}};

}  // namespace

Parts ElfParts(std::string_view file) {
  const Fields elf(file,
                   Fields(file)[kByteOrder] == kBigEndian ? std::endian::big : std::endian::little);
  const ElfLayout& layout = elf[kClass] == kClass64 ? kElf64 : kElf32;
  if (!elf.Holds(0, layout.header_size)) return Truncated("the header");

  std::vector<Part> parts;
  if (elf[layout.table_offset] == 0) return parts;
  const Fields table = elf.At(elf[layout.table_offset]);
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

  for (uint64_t i = 0; i < count; ++i) {
    const Fields section = table.At(i * layout.section_header_size);
    const std::string_view name = names.Text(section[kSectionName], kMaxPartNameLength);
    if (IsBitcodeSection(name) && section[kSectionType] != kTypeNoBits) {
      parts.push_back({name, section[layout.section_offset], section[layout.section_size]});
    }
  }
  return parts;
}

}  // namespace cfgkit::container
