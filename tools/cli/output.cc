#include "tools/cli/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <functional>
#include <new>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/flags.h"

namespace cfgkit::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxLinks = 40;

// The temporary files that exist, for the signal handler. No command has more outputs.
std::array<std::atomic<const char*>, 2> temporaries;

void ReplaceTemporary(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& slot : temporaries) {
    const char* expected = old_path;
    if (slot.compare_exchange_strong(expected, new_path)) return;
  }
}

void RemoveTemporaries() {
  for (const char* path : temporaries) {
    if (path != nullptr) unlink(path);
  }
}

void FailForLackOfMemory() {
  RemoveTemporaries();
  std::fputs("cfgtool: error: out of memory\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

void RemoveTemporariesAndDie(int signal_number) {
  RemoveTemporaries();
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

// Such a path stands for a file that is already open, and so must not be replaced.
bool NamesADescriptor(std::string_view path) {
  return path.starts_with("/dev/std") || path.starts_with("/dev/fd/") || path.starts_with("/proc/");
}

// Unlike `fs::canonical`, this also follows a link to a file that does not exist yet.
fs::path FollowLinks(fs::path path) {
  std::error_code error;
  for (int links = 0; links < kMaxLinks && fs::is_symlink(path, error); ++links) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

mode_t PermissionsOfANewFile() {
  const mode_t mask = umask(0);
  umask(mask);
  return DEFFILEMODE & ~mask;
}

}  // namespace

absl::Status Output::With(const std::string& path, Console& console,
                          const std::function<absl::Status(Output&)>& produce) {
  Output output(path, console);
  CFGKIT_RETURN_IF_ERROR(output.Open());
  CFGKIT_RETURN_IF_ERROR(produce(output));
  return output.Commit();
}

Output::~Output() {
  if (descriptor_ >= 0) close(descriptor_);
  if (temporary_.empty()) return;
  unlink(temporary_.c_str());
  ReplaceTemporary(temporary_.c_str(), nullptr);
}

absl::Status Output::Open() {
  struct stat file = {};
  if (path_ == kStandardStream) {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (stat(path_.c_str(), &file) != 0) {
    return errno == ENOENT && !path_.empty() ? OpenTemporary(PermissionsOfANewFile())
                                             : Error(errno);
  } else if (S_ISREG(file.st_mode) && !NamesADescriptor(path_)) {
    return access(path_.c_str(), W_OK) == 0 ? OpenTemporary(file.st_mode & ACCESSPERMS)
                                            : Error(errno);
  } else {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND);
  }
  if (descriptor_ < 0) return Error(errno);
  is_terminal_ = isatty(descriptor_) != 0;
  return absl::OkStatus();
}

absl::Status Output::OpenTemporary(mode_t permissions) {
  destination_ = FollowLinks(path_);
  std::string pattern = fs::path(destination_).replace_filename(".cfgtool-XXXXXX");
  descriptor_ = mkstemp(pattern.data());
  if (descriptor_ < 0) return Error(errno);
  temporary_ = std::move(pattern);
  ReplaceTemporary(nullptr, temporary_.c_str());
  fchmod(descriptor_, permissions);  // Some file systems have no permissions, and refuse.
  return absl::OkStatus();
}

absl::Status Output::Write(std::string_view bytes) {
  // Whatever reads a pipe may be drawing on the same terminal.
  if (temporary_.empty()) console_.EndProgress();
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno == EPIPE ? PipeClosed() : Error(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status Output::Commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) return Error(errno);
  if (temporary_.empty()) return absl::OkStatus();
  if (std::rename(temporary_.c_str(), destination_.c_str()) != 0) return Error(errno);
  ReplaceTemporary(temporary_.c_str(), nullptr);
  temporary_.clear();
  return absl::OkStatus();
}

absl::Status Output::Error(int number) const {
  return absl::ErrnoToStatus(
      number, "cannot write " + (path_ == kStandardStream ? "standard output" : path_));
}

void HandleAbruptEnds() {
  std::set_new_handler(FailForLackOfMemory);
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal_number : {SIGHUP, SIGINT, SIGTERM}) {
    if (std::signal(signal_number, RemoveTemporariesAndDie) == SIG_IGN)
      std::signal(signal_number, SIG_IGN);
  }
}

}  // namespace cfgkit::cli
