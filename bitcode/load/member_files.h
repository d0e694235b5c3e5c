// The files that a thin archive names.

#ifndef BITCODE_LOAD_MEMBER_FILES_H_
#define BITCODE_LOAD_MEMBER_FILES_H_

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "bitcode/container/container.h"
#include "bitcode/load/input.h"

namespace cfgkit::internal {

class MemberFiles {
 public:
  using Opener = std::function<absl::StatusOr<Input>(const std::string& path)>;

  MemberFiles(const std::string& archive_path, Opener open)
      : folder_(archive_path.substr(0, archive_path.rfind('/') + 1)), open_(std::move(open)) {}

  // For `FindOptions::read_member`, while this object lives. A relative path starts at the
  // archive's folder. A file is opened once, however often it is named, and only a regular one: a
  // pipe or a device might never end.
  auto Reader() {
    return [this](std::string_view path, SharedBytes& member) { return Read(path, member); };
  }

 private:
  absl::Status Read(std::string_view path, SharedBytes& member);

  std::string folder_;
  Opener open_;
  std::map<std::pair<uint64_t, uint64_t>, SharedBytes> by_device_and_inode_;
};

}  // namespace cfgkit::internal

#endif  // BITCODE_LOAD_MEMBER_FILES_H_
