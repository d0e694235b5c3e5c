#include "bitcode/container/archive.h"

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "bitcode/container/fields.h"
#include "bitcode/container/parts.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::container {
namespace {

constexpr uint64_t kNameLength = 16;
constexpr std::string_view kMemberHeaderEnd = "`\n";
constexpr uint64_t kMaxPathLength = 4096;

constexpr std::string_view kLongNamesMember = "//";
// Followed by the length of a name that starts the member's data.
constexpr std::string_view kBsdLongName = "#1/";

std::optional<uint64_t> LeadingNumber(std::string_view text) {
  uint64_t number = 0;
  const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
  return result.ec == std::errc() ? std::optional(number) : std::nullopt;
}

// Of a GNU name "/OFFSET" or "/OFFSET:ORIGIN".
std::optional<uint64_t> LongNameOffset(std::string_view name) {
  return name.starts_with('/') ? LeadingNumber(name.substr(1)) : std::nullopt;
}

std::string_view TrimName(std::string_view name) {
  name = name.substr(0, name.find('\n'));
  return name.substr(0, name.find_last_not_of("/ ") + 1);
}

bool NamesBsdIndex(std::string_view name) {
  name = name.substr(0, name.find('\0'));
  return name == "__.SYMDEF" || name == "__.SYMDEF SORTED" || name == "__.SYMDEF_64" ||
         name == "__.SYMDEF_64 SORTED";
}

}  // namespace

absl::StatusOr<Member> MemberAt(std::string_view file, uint64_t header) {
  const Fields fields = Fields(file).At(header, kMemberHeaderSize);
  if (fields.size() < kMemberHeaderSize) return Truncated("a member's header");
  const std::optional<uint64_t> size =
      LeadingNumber(fields.Text(kMemberSizeOffset, kMemberSizeLength));
  if (!size || !fields.bytes().ends_with(kMemberHeaderEnd)) {
    return absl::InvalidArgumentError("a member's header is damaged");
  }
  Member member{fields.Text(0, kNameLength), header, header + kMemberHeaderSize, *size};
  member.name = member.name.substr(0, member.name.find_last_not_of(' ') + 1);
  member.is_table = member.name.starts_with('/') && !LongNameOffset(member.name);
  if (member.name.starts_with(kBsdLongName)) {
    const uint64_t length =
        std::min(member.size, LeadingNumber(member.name.substr(kBsdLongName.size())).value_or(0));
    member.name = Fields(file).Text(member.offset, std::min(length, kMaxPartNameLength));
    member.offset += length;
    member.size -= length;
  }
  member.is_table |= NamesBsdIndex(member.name);
  return member;
}

absl::StatusOr<std::vector<Member>> ArchiveMembers(std::string_view file) {
  const bool thin = file.starts_with(kThinArchiveMagic);
  Fields long_names("");
  std::vector<Member> members;
  // Members start at even offsets.
  for (uint64_t offset = kArchiveMagic.size(); offset < file.size(); offset += offset % 2) {
    if (file.find_first_not_of('\0', offset) == std::string_view::npos) break;
    CFGKIT_ASSIGN_OR_RETURN(Member member, MemberAt(file, offset));
    offset = member.offset + (thin && !member.is_table ? 0 : member.size);
    if (member.is_table) {
      if (offset > file.size()) return Truncated("the archive's index");
      if (member.name == kLongNamesMember) long_names = Fields(file).At(member.offset, member.size);
    } else {
      if (const std::optional<uint64_t> name_offset = LongNameOffset(member.name)) {
        const size_t colon = member.name.find(':');
        if (colon < member.name.size())
          member.origin = LeadingNumber(member.name.substr(colon + 1));
        member.name = long_names.Text(*name_offset, thin ? kMaxPathLength : kMaxPartNameLength);
      }
      member.name = TrimName(member.name);
    }
    members.push_back(member);
  }
  return members;
}

Parts ArchiveParts(std::string_view file) {
  CFGKIT_ASSIGN_OR_RETURN(const std::vector<Member> members, ArchiveMembers(file));
  std::vector<Part> parts;
  for (const Member& member : members) {
    // A table may by chance start like any kind of file.
    if (!member.is_table) parts.push_back({member.name, member.offset, member.size});
  }
  return parts;
}

}  // namespace cfgkit::container
