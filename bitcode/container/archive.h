// `ar` archives, with GNU, BSD or Microsoft member names. A Rust .rlib is one.

#ifndef BITCODE_CONTAINER_ARCHIVE_H_
#define BITCODE_CONTAINER_ARCHIVE_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"

namespace cfgkit::container {

inline constexpr std::string_view kArchiveMagic = "!<arch>\n";
inline constexpr std::string_view kThinArchiveMagic = "!<thin>\n";

inline constexpr uint64_t kMemberHeaderSize = 60;
// The size is in decimal, with spaces after it.
inline constexpr uint64_t kMemberSizeOffset = 48;
inline constexpr uint64_t kMemberSizeLength = 10;

struct Member {
  // In a thin archive, a path.
  std::string_view name;
  uint64_t header = 0;
  // Of its data, as the header claims. A BSD name may lie between the two.
  uint64_t offset = 0;
  uint64_t size = 0;
  // Whether it is the archive's own: an index, or the long names.
  bool is_table = false;
  // In a thin archive: `name` is that of an ordinary archive, with the member's header here.
  std::optional<uint64_t> origin = std::nullopt;
};

// For either kind of archive.
absl::StatusOr<std::vector<Member>> ArchiveMembers(std::string_view file);

// The member whose header is at `header`, with no long GNU name looked up.
absl::StatusOr<Member> MemberAt(std::string_view file, uint64_t header);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_ARCHIVE_H_
