// The files that a thin archive names.

#ifndef BITCODE_LOAD_MEMBER_FILES_H_
#define BITCODE_LOAD_MEMBER_FILES_H_

#include <cstdint>
#include <map>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "bitcode/container/container.h"
#include "bitcode/load/input.h"

namespace cfgkit::internal {

class MemberFiles {
 public:
  explicit MemberFiles(const Input& archive) : archive_(archive) {}

  // A relative path starts at the archive's folder. A file is read once, however often it is named,
  // and only a regular one: a pipe or a device might never end.
  absl::Status Read(std::string_view path, SharedBytes& member);

 private:
  const Input& archive_;
  std::map<std::pair<uint64_t, uint64_t>, SharedBytes> by_device_and_inode_;
};

}  // namespace cfgkit::internal

#endif  // BITCODE_LOAD_MEMBER_FILES_H_
