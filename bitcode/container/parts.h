// For each kind of container, a function that lists the parts in which modules may lie.

#ifndef BITCODE_CONTAINER_PARTS_H_
#define BITCODE_CONTAINER_PARTS_H_

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/container/fields.h"

namespace cfgkit::container {

// A section, member or slice, where its container claims it is. The caller checks the extent.
struct Part {
  std::string_view name;
  uint64_t offset = 0;
  uint64_t size = 0;
  // Where the container holds those two numbers, if it is one that is rewritten by changing them.
  Slot offset_slot = {};
  Slot size_slot = {};
  uint64_t alignment = 1;

  // See `FoundModule`.
  bool auxiliary = false;
  bool assembly = false;
  std::string_view processor = {};
  std::string_view why_fixed = {};
  // If not empty, completes "this is ..." for a part in which no module was found.
  std::string_view without_bitcode = {};
};

using Parts = absl::StatusOr<std::vector<Part>>;

// Longer names are cut.
inline constexpr uint64_t kMaxPartNameLength = 128;

Parts ArchiveParts(std::string_view file);
Parts BundleParts(std::string_view file);
Parts CoffParts(std::string_view file);
Parts DxbcParts(std::string_view file);
Parts ElfParts(std::string_view file);
Parts MachOParts(std::string_view file);
Parts MetallibParts(std::string_view file);
Parts OffloadBinaryParts(std::string_view file);
Parts TextBundleParts(std::string_view file);
Parts UniversalParts(std::string_view file);
Parts WasmParts(std::string_view file);

// The part, with no extent yet, for a section of an object or program. None unless compilers put
// modules in a section of that name, or something that a user may take for them.
std::optional<Part> SectionPart(std::string_view name);

// The error for a header or table, such as "the section table", that overruns its container.
absl::Status Truncated(std::string_view what);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_PARTS_H_
