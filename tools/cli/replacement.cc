#include "tools/cli/replacement.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <utility>

namespace cfgkit::cli {
namespace {

std::array<std::atomic<const char*>, 2> temporaries;

void SwapTemporary(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : temporaries) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

mode_t PermissionsOfANewFile() {
  const mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

}  // namespace

Replacement::~Replacement() {
  if (!exists()) return;
  unlink(temporary_.c_str());
  Forget();
}

int Replacement::Create(std::string destination, std::optional<mode_t> permissions) {
  destination_ = std::move(destination);
  temporary_ = std::filesystem::path(destination_).replace_filename(".cfgtool-XXXXXX");
  // The name is filled in where it lies, so a signal finds it as soon as the file exists.
  SwapTemporary(nullptr, temporary_.c_str());
  const int descriptor = mkostemp(temporary_.data(), O_CLOEXEC);
  if (descriptor < 0) {
    Forget();
  } else {
    // Some file systems have no permissions, and refuse.
    fchmod(descriptor, permissions ? *permissions : PermissionsOfANewFile());
  }
  return descriptor;
}

bool Replacement::Commit() {
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) return false;
  Forget();
  return true;
}

void Replacement::RemoveAll() {
  for (const char* path : temporaries) {
    if (path != nullptr) unlink(path);
  }
}

void Replacement::Forget() {
  SwapTemporary(temporary_.c_str(), nullptr);
  temporary_.clear();
}

}  // namespace cfgkit::cli
