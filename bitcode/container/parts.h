// For each kind of container, a function that lists the parts in which bitcode may lie.

#ifndef BITCODE_CONTAINER_PARTS_H_
#define BITCODE_CONTAINER_PARTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

namespace cfgkit::container {

// A section, member or slice, where its container claims it is. The caller checks the extent.
struct Part {
  std::string_view name;
  uint64_t offset = 0;
  uint64_t size = 0;
  bool auxiliary = false;  // See `FoundModule::auxiliary`.
};

using Parts = absl::StatusOr<std::vector<Part>>;

// Longer names are cut.
inline constexpr uint64_t kMaxPartNameLength = 128;

Parts ArchiveParts(std::string_view file);
Parts CoffParts(std::string_view file);
Parts DxbcParts(std::string_view file);
Parts ElfParts(std::string_view file);
Parts MachOParts(std::string_view file);
Parts MetallibParts(std::string_view file);
Parts UniversalParts(std::string_view file);
Parts WasmParts(std::string_view file);

// The sections of -fembed-bitcode and -ffat-lto-objects, in all object formats but Mach-O.
inline bool IsBitcodeSection(std::string_view name) {
  return name == ".llvmbc" || name == ".llvm.lto";
}

// The error for a header or table, such as "the section table", that overruns its container.
absl::Status Truncated(std::string_view what);

}  // namespace cfgkit::container

#endif  // BITCODE_CONTAINER_PARTS_H_
