// What a path on the command line stands for.

#ifndef TOOLS_CLI_PATHS_H_
#define TOOLS_CLI_PATHS_H_

#include <sys/types.h>

#include <optional>
#include <string>

namespace cfgkit::cli {

// Whether the path stands for a file that is already open, and so must not be replaced.
bool NamesADescriptor(const std::string& path);

// Unlike `std::filesystem::canonical`, this also follows a link to a file that does not exist yet.
std::string FollowLinks(const std::string& path);

// The same for all the names of one file.
struct FileIdentity {
  bool operator==(const FileIdentity&) const = default;

  // Those of its folder, if the file does not exist yet.
  dev_t device;
  ino_t inode;
  std::string name_to_be;
  bool is_regular;
};

// "-" stands for the descriptor `standard`. None if not even the file's folder exists.
std::optional<FileIdentity> Identify(const std::string& path, int standard);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_PATHS_H_
