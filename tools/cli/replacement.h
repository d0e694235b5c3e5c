// A temporary file that takes the place of another in one step.

#ifndef TOOLS_CLI_REPLACEMENT_H_
#define TOOLS_CLI_REPLACEMENT_H_

#include <sys/types.h>

#include <optional>
#include <string>

namespace cfgkit::cli {

// The file is removed unless it is committed. At most two exist at a time. Failures set `errno`.
class Replacement {
 public:
  Replacement() = default;
  Replacement(const Replacement&) = delete;
  Replacement& operator=(const Replacement&) = delete;
  ~Replacement();

  // Returns a descriptor for the caller to write and close, or -1. The default `permissions` are
  // those of a new file.
  int Create(std::string destination, std::optional<mode_t> permissions);
  bool exists() const { return !temporary_.empty(); }
  bool Commit();

  // For a program that is about to die. A signal handler may call it.
  static void RemoveAll();

 private:
  void Forget();

  std::string destination_;
  std::string temporary_;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_REPLACEMENT_H_
