#include "tools/cli/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "cfg/support/status_macros.h"
#include "tools/cli/exit_status.h"
#include "tools/cli/flags.h"
#include "tools/cli/mapped_inputs.h"
#include "tools/cli/paths.h"

namespace cfgkit::cli {

void ReserveStandardDescriptors() {
  // `open` gives the lowest free number. A folder cannot be written even as /dev/stdout.
  if (fcntl(STDIN_FILENO, F_GETFD) < 0) open("/dev/null", O_WRONLY);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) < 0) open("/", O_PATH);
  }
}

absl::Status Output::With(const std::string& path, Console& console,
                          const std::function<absl::Status(Output&)>& produce) {
  Output output(path, console);
  CFGKIT_RETURN_IF_ERROR(output.Open());
  CFGKIT_RETURN_IF_ERROR(produce(output));
  CFGKIT_RETURN_IF_ERROR(CheckMappedInputs());
  return output.Commit();
}

Output::~Output() {
  if (descriptor_ >= 0) close(descriptor_);
}

absl::Status Output::Open() {
  struct stat file = {};
  if (path_ == kStandardStream) {
    descriptor_ = dup(STDOUT_FILENO);
  } else if (stat(path_.c_str(), &file) != 0) {
    if (errno != ENOENT || path_.empty()) return Error(errno);
    descriptor_ = replacement_.Create(FollowLinks(path_), std::nullopt);
  } else if (S_ISREG(file.st_mode) && !NamesADescriptor(path_)) {
    if (access(path_.c_str(), W_OK) != 0) return Error(errno);
    descriptor_ = replacement_.Create(FollowLinks(path_), file.st_mode & ACCESSPERMS);
  } else {
    descriptor_ = open(path_.c_str(), O_WRONLY | O_APPEND);
  }
  if (descriptor_ < 0) return Error(errno);
  is_terminal_ = isatty(descriptor_) != 0;
  return absl::OkStatus();
}

absl::Status Output::Write(std::string_view bytes) {
  // Whatever reads a pipe may be drawing on the same terminal.
  if (!replacement_.exists()) console_.EndProgress();
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return errno == EPIPE ? PipeClosed() : Error(errno);
    if (written > 0) bytes.remove_prefix(written);
  }
  return absl::OkStatus();
}

absl::Status Output::Commit() {
  if (close(std::exchange(descriptor_, -1)) != 0) return Error(errno);
  return !replacement_.exists() || replacement_.Commit() ? absl::OkStatus() : Error(errno);
}

absl::Status Output::Error(int number) const {
  return absl::ErrnoToStatus(
      number, "cannot write " + (path_ == kStandardStream ? "standard output" : path_));
}

}  // namespace cfgkit::cli
