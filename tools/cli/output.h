// Where a command's result goes.

#ifndef TOOLS_CLI_OUTPUT_H_
#define TOOLS_CLI_OUTPUT_H_

#include <functional>
#include <string>
#include <string_view>
#include <utility>

#include "absl/status/status.h"
#include "tools/cli/console.h"
#include "tools/cli/replacement.h"

namespace cfgkit::cli {

// Takes up the number of each standard descriptor that is closed, so that no file gets it. Using
// one still fails. Call this before any file is opened.
void ReserveStandardDescriptors();

// An ordinary file is replaced in one step, and only by a complete result. Standard output, a pipe
// or a device takes the bytes as they come.
class Output {
 public:
  // Opens `path`, which may be "-", calls `produce`, and keeps what it wrote if it succeeds.
  static absl::Status With(const std::string& path, Console& console,
                           const std::function<absl::Status(Output&)>& produce);

  // The same for a result that is already whole.
  static absl::Status Save(const std::string& path, Console& console, std::string_view bytes) {
    return With(path, console, [&](Output& output) { return output.Write(bytes); });
  }

  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  // Not buffered: pass whole functions or more.
  absl::Status Write(std::string_view bytes);
  std::function<absl::Status(std::string_view)> sink() {
    return [this](std::string_view bytes) { return Write(bytes); };
  }

  bool is_terminal() const { return is_terminal_; }

 private:
  Output(std::string path, Console& console) : path_(std::move(path)), console_(console) {}

  absl::Status Open();
  absl::Status Commit();
  absl::Status Error(int number) const;

  std::string path_;
  Console& console_;
  int descriptor_ = -1;
  bool is_terminal_ = false;
  Replacement replacement_;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_OUTPUT_H_
