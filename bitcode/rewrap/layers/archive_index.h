// The symbol index of an archive, in GNU's, BSD's or Microsoft's form.

#ifndef BITCODE_REWRAP_LAYERS_ARCHIVE_INDEX_H_
#define BITCODE_REWRAP_LAYERS_ARCHIVE_INDEX_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "bitcode/container/archive.h"

namespace cfgkit::rewrap {

struct IndexForm {
  enum class Family : uint8_t {
    kGnu,  // Also the first of Microsoft's two.
    kBsd,
    kMicrosoft,
  };

  Family family;
  uint8_t width;  // Of a number.
  bool sorted;    // By name.
};

struct IndexEntry {
  std::string_view symbol;
  size_t member;  // Among all members, the tables too.
};

absl::Status ReadIndex(IndexForm form, std::string_view data,
                       std::span<const container::Member> members,
                       std::vector<IndexEntry>& entries);

// The size of the result does not depend on the members' offsets.
absl::Status WriteIndex(IndexForm form, std::span<const IndexEntry> entries,
                        std::span<const container::Member> members, std::string& data);

}  // namespace cfgkit::rewrap

#endif  // BITCODE_REWRAP_LAYERS_ARCHIVE_INDEX_H_
