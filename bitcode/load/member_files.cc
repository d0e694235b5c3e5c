#include "bitcode/load/member_files.h"

#include <sys/stat.h>

#include <cerrno>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::internal {

absl::Status MemberFiles::Read(std::string_view path, SharedBytes& member) {
  const std::string whole = (path.starts_with('/') ? "" : folder_) + std::string(path);
  struct stat file = {};
  if (stat(whole.c_str(), &file) != 0) return absl::ErrnoToStatus(errno, whole);
  if (!S_ISREG(file.st_mode)) return absl::InvalidArgumentError(whole + " is not a regular file");
  SharedBytes& known = by_device_and_inode_[{file.st_dev, file.st_ino}];
  // Files under /proc claim to be empty, and some of them wait for ever.
  if (known.owner == nullptr && file.st_size > 0) {
    CFGKIT_ASSIGN_OR_RETURN(const Input input, open_(whole));
    known = {input.bytes(), input.owner()};
  }
  member = known;
  return absl::OkStatus();
}

}  // namespace cfgkit::internal
