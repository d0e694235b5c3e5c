// COFF objects, /bigobj ones too, and PE programs.

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"

namespace cfgkit::container {
namespace {

constexpr Field kPeSignatureOffset{60, 4};
constexpr uint64_t kPeSignatureSize = 4;
constexpr Field kOptionalHeaderSize{16, 2};

// A header that starts with no machine is extended: it is /bigobj if it has this class id.
constexpr std::string_view kExtendedMagic("\0\0\xFF\xFF", 4);
constexpr uint64_t kClassIdOffset = 12;
constexpr std::string_view kBigObjectClassId = "\xC7\xA1\xBA\xD1\xEE\xBA\xA9\x4B";

struct CoffLayout {
  uint64_t header_size;
  Field section_count, symbols_offset, symbol_count;
  uint64_t symbol_size;
};

constexpr CoffLayout kLayout{20, {2, 2}, {8, 4}, {12, 4}, 18};
constexpr CoffLayout kBigObjectLayout{56, {44, 4}, {48, 4}, {52, 4}, 20};

constexpr uint64_t kSectionHeaderSize = 40;
constexpr uint64_t kShortNameLength = 8;
constexpr Field kSectionSizeInMemory{8, 4};
constexpr Field kSectionSize{16, 4};
constexpr Field kSectionOffset{20, 4};

// A long name is written as "/" and its decimal offset among the strings.
std::string_view SectionName(Fields section, Fields strings) {
  const std::string_view name = section.Text(0, kShortNameLength);
  if (!name.starts_with('/')) return name;
  uint64_t offset = UINT64_MAX;
  std::from_chars(name.data() + 1, name.data() + name.size(), offset);
  return strings.Text(offset, kMaxPartNameLength);
}

}  // namespace

Parts CoffParts(std::string_view file) {
  const Fields coff(file);
  const bool program = file.starts_with("MZ");
  const bool extended = file.starts_with(kExtendedMagic);
  std::vector<Part> parts;
  if (extended && !coff.At(kClassIdOffset).bytes().starts_with(kBigObjectClassId)) return parts;

  const CoffLayout& layout = extended ? kBigObjectLayout : kLayout;
  const Fields header = program ? coff.At(coff[kPeSignatureOffset] + kPeSignatureSize) : coff;
  const uint64_t table_offset = layout.header_size + (program ? header[kOptionalHeaderSize] : 0);
  const uint64_t count = header[layout.section_count];
  if (!header.Holds(table_offset, kSectionHeaderSize, count)) return Truncated("the section table");

  const Fields strings =
      coff.At(header[layout.symbols_offset] + header[layout.symbol_count] * layout.symbol_size);
  for (uint64_t i = 0; i < count; ++i) {
    const Fields section = header.At(table_offset + i * kSectionHeaderSize);
    std::optional<Part> part = SectionPart(SectionName(section, strings));
    if (!part) continue;
    part->offset = section[kSectionOffset];
    part->size = section[kSectionSize];
    // Leaves out the filler.
    if (program) part->size = std::min(part->size, section[kSectionSizeInMemory]);
    parts.push_back(*part);
  }
  return parts;
}

}  // namespace cfgkit::container
