#include "tools/cli/mapped_inputs.h"

#include <sys/stat.h>

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>

#include "cfg/support/status_macros.h"

namespace cfgkit::cli {
namespace {

struct WatchedInput {
  std::string path;
  std::string complaint;
  struct stat as_opened;
  uintptr_t start;
  size_t size;
  const WatchedInput* earlier;
};

// Never freed, so that a signal handler can walk the list at any time.
std::atomic<const WatchedInput*> latest_input;

bool HasChanged(const WatchedInput& input) {
  const struct stat& then = input.as_opened;
  struct stat now = {};
  if (stat(input.path.c_str(), &now) != 0 || now.st_dev != then.st_dev ||
      now.st_ino != then.st_ino) {
    return false;
  }
  return now.st_size != then.st_size || now.st_mtim.tv_sec != then.st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != then.st_mtim.tv_nsec;
}

}  // namespace

absl::StatusOr<Input> MapAndWatch(const std::string& path) {
  struct stat file = {};
  const bool is_regular = stat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode);
  CFGKIT_ASSIGN_OR_RETURN(Input input, Input::FromFile(path, Input::Access::kMap));
  if (is_regular) {
    latest_input = new WatchedInput{path,
                                    path + ": the file changed while it was being read",
                                    file,
                                    reinterpret_cast<uintptr_t>(input.bytes().data()),
                                    input.bytes().size(),
                                    latest_input};
  }
  return input;
}

absl::Status CheckMappedInputs() {
  for (const WatchedInput* input = latest_input; input != nullptr; input = input->earlier) {
    if (HasChanged(*input)) return absl::AbortedError(input->complaint);
  }
  return absl::OkStatus();
}

const char* ExplainFaultAt(const void* address) {
  for (const WatchedInput* input = latest_input; input != nullptr; input = input->earlier) {
    if (reinterpret_cast<uintptr_t>(address) - input->start < input->size) {
      return input->complaint.c_str();
    }
  }
  return nullptr;
}

}  // namespace cfgkit::cli
