#include "tools/view/graphviz.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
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

// Runs in a forked child, which may not allocate. The kernel kills it when its parent dies.
[[noreturn]] void BecomeDot(pid_t parent, int input, int output, rlim_t seconds) {
  const rlimit no_core = {0, 0};
  const rlimit processor_time = {seconds, seconds};
  setrlimit(RLIMIT_CORE, &no_core);
  setrlimit(RLIMIT_CPU, &processor_time);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() == parent && dup2(input, STDIN_FILENO) >= 0 && dup2(output, STDOUT_FILENO) >= 0) {
    if (const int null = open("/dev/null", O_WRONLY); null >= 0) dup2(null, STDERR_FILENO);
    execlp("dot", "dot", "-Tsvg", nullptr);
  }
  _exit(kCommandNotFound);
}

// Returns the wait status.
absl::StatusOr<int> RunDot(int input, int output, int processor_seconds) {
  const pid_t parent = getpid();
  const pid_t child = fork();
  if (child < 0) return absl::ErrnoToStatus(errno, "cannot start Graphviz");
  if (child == 0) BecomeDot(parent, input, output, processor_seconds);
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
  CFGKIT_ASSIGN_OR_RETURN(const int status,
                          RunDot(fileno(input.get()), fileno(output.get()), processor_seconds));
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
