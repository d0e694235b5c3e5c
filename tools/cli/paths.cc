#include "tools/cli/paths.h"

#include <sys/stat.h>

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>

#include "tools/cli/flags.h"

namespace cfgkit::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

fs::path FolderOf(const fs::path& path) {
  return path.has_parent_path() ? path.parent_path() : ".";
}

bool IsInDescriptorFolder(const fs::path& path) {
  std::error_code error;
  const fs::path folder = fs::canonical(FolderOf(path), error);
  return folder == "/dev/fd" ||
         (folder.native().starts_with("/proc/") && folder.filename() == "fd");
}

}  // namespace

bool NamesADescriptor(const std::string& path) { return IsInDescriptorFolder(FollowLinks(path)); }

std::string FollowLinks(const std::string& path) {
  fs::path target = path;
  std::error_code error;
  for (int links = 0; links < kMaxLinks; ++links) {
    if (!fs::is_symlink(target, error) || IsInDescriptorFolder(target)) break;
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target;
}

std::optional<FileIdentity> Identify(const std::string& path, int standard) {
  struct stat file = {};
  if ((path == kStandardStream ? fstat(standard, &file) : stat(path.c_str(), &file)) == 0) {
    return FileIdentity{file.st_dev, file.st_ino, "", S_ISREG(file.st_mode)};
  }
  const fs::path target = FollowLinks(path);
  if (stat(FolderOf(target).c_str(), &file) != 0) return std::nullopt;
  return FileIdentity{file.st_dev, file.st_ino, target.filename(), false};
}

}  // namespace cfgkit::cli
