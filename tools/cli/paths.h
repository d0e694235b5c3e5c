// What a path on the command line stands for.

#ifndef TOOLS_CLI_PATHS_H_
#define TOOLS_CLI_PATHS_H_

#include <string>

namespace cfgkit::cli {

// Whether the path stands for a file that is already open, and so must not be replaced.
bool NamesADescriptor(const std::string& path);

// Unlike `std::filesystem::canonical`, this also follows a link to a file that does not exist yet.
std::string FollowLinks(const std::string& path);

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_PATHS_H_
