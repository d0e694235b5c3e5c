#include "tools/view/graphviz.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstddef>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "bitcode/load/input.h"
#include "cfg/support/status_macros.h"

namespace cfgkit::view {
namespace {

constexpr int kCommandNotFound = 127;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

// Returns the wait status of a shell command.
absl::StatusOr<int> RunShell(const std::string& command, int input, int output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
  const char* arguments[] = {"sh", "-c", command.c_str(), nullptr};
  pid_t child = 0;
  const int error =
      posix_spawn(&child, "/bin/sh", &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return absl::ErrnoToStatus(error, "cannot start Graphviz");
  int status = 0;
  if (waitpid(child, &status, 0) < 0) return absl::ErrnoToStatus(errno, "lost Graphviz");
  return status;
}

std::vector<std::string> SvgElements(std::string_view text) {
  constexpr std::string_view kEnd = "</svg>";
  std::vector<std::string> elements;
  for (size_t end = text.find(kEnd); end != std::string_view::npos; end = text.find(kEnd)) {
    const std::string_view document = text.substr(0, end + kEnd.size());
    if (const size_t start = document.find("<svg"); start != std::string_view::npos) {
      elements.emplace_back(document.substr(start));
    }
    text.remove_prefix(document.size());
  }
  return elements;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> LayOut(std::string_view graphs, int processor_seconds) {
  const File input(std::tmpfile());
  const File output(std::tmpfile());
  if (!input || !output ||
      std::fwrite(graphs.data(), 1, graphs.size(), input.get()) != graphs.size() ||
      std::fseek(input.get(), 0, SEEK_SET) != 0) {
    return absl::ErrnoToStatus(errno, "cannot write a temporary file for Graphviz");
  }
  const std::string command =
      absl::StrCat("ulimit -c 0; ulimit -t ", processor_seconds, "; exec dot -Tsvg 2>/dev/null");
  CFGKIT_ASSIGN_OR_RETURN(const int status,
                          RunShell(command, fileno(input.get()), fileno(output.get())));
  if (WIFEXITED(status) && WEXITSTATUS(status) == kCommandNotFound) {
    return absl::NotFoundError(
        "the page is laid out by Graphviz, whose `dot` is not on the PATH; install it, or use "
        "--emit=dot");
  }
  if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGKILL || WTERMSIG(status) == SIGXCPU)) {
    return absl::DeadlineExceededError(
        absl::StrCat("Graphviz did not finish in ", processor_seconds, " seconds"));
  }
  // Graphviz also exits with 1 when it has merely drawn an edge less well, so go by what it wrote.
  lseek(fileno(output.get()), 0, SEEK_SET);
  CFGKIT_ASSIGN_OR_RETURN(const Input svg, Input::FromDescriptor(fileno(output.get()), "Graphviz"));
  return SvgElements(svg.bytes());
}

}  // namespace cfgkit::view
