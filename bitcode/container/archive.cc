// `ar` archives, with GNU, BSD or Microsoft member names. A Rust .rlib is one.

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

constexpr uint64_t kMagicSize = 8;
constexpr uint64_t kMemberHeaderSize = 60;
constexpr uint64_t kNameLength = 16;
constexpr uint64_t kSizeOffset = 48;
constexpr uint64_t kSizeLength = 10;
constexpr std::string_view kMemberHeaderEnd = "`\n";

constexpr std::string_view kLongNamesMember = "// ";
// Followed by the length of a name that starts the member's data.
constexpr std::string_view kBsdLongName = "#1/";

std::optional<uint64_t> LeadingNumber(std::string_view text) {
  uint64_t number = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

std::string_view TrimName(std::string_view name) {
  name = name.substr(0, name.find('\n'));
  return name.substr(0, name.find_last_not_of("/ ") + 1);
}

}  // namespace

Parts ArchiveParts(std::string_view file) {
  const Fields archive(file);
  Fields long_names("");
  std::vector<Part> parts;
  // Members start at even offsets.
  for (uint64_t offset = kMagicSize; offset < file.size(); offset += offset % 2) {
    if (file.find_first_not_of('\0', offset) == std::string_view::npos) break;
    const Fields header = archive.At(offset, kMemberHeaderSize);
    const std::optional<uint64_t> size = LeadingNumber(header.Text(kSizeOffset, kSizeLength));
    if (header.size() < kMemberHeaderSize) return Truncated("a member's header");
    if (!size || !header.bytes().ends_with(kMemberHeaderEnd)) {
      return absl::InvalidArgumentError("a member's header is damaged");
    }
    Part member{header.Text(0, kNameLength), offset + kMemberHeaderSize, *size};
    offset = member.offset + member.size;

    if (member.name.starts_with(kLongNamesMember)) {
      long_names = archive.At(member.offset, member.size);
    } else if (member.name.starts_with(kBsdLongName)) {
      const uint64_t length =
          std::min(member.size, LeadingNumber(member.name.substr(kBsdLongName.size())).value_or(0));
      member.name = archive.Text(member.offset, std::min(length, kMaxPartNameLength));
      member.offset += length;
      member.size -= length;
    } else if (member.name.starts_with('/')) {
      const std::optional<uint64_t> name_offset = LeadingNumber(member.name.substr(1));
      member.name = name_offset ? long_names.Text(*name_offset, kMaxPartNameLength) : "/";
    }
    // The archive's own tables, such as its index, may by chance start like any kind of file.
    const bool is_table = member.name.starts_with("__.SYMDEF") || TrimName(member.name).empty();
    member.name = TrimName(member.name);
    if (!is_table) {
      parts.push_back(member);
    } else if (offset > file.size()) {
      return Truncated("the archive's index");
    }
  }
  return parts;
}

}  // namespace cfgkit::container
