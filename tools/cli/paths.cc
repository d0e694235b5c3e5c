#include "tools/cli/paths.h"

#include <filesystem>
#include <string>
#include <system_error>

namespace cfgkit::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

}  // namespace

bool NamesADescriptor(const std::string& path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

std::string FollowLinks(const std::string& path) {
  fs::path target = path;
  std::error_code error;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(target, error); ++links) {
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target;
}

}  // namespace cfgkit::cli
