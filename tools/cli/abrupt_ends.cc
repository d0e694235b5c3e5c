#include "tools/cli/abrupt_ends.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <new>
#include <string_view>

#include "tools/cli/exit_status.h"
#include "tools/cli/mapped_inputs.h"
#include "tools/cli/replacement.h"

namespace cfgkit::cli {
namespace {

// A signal handler may call this. Of several threads that do, only the first speaks.
[[noreturn]] void FailAtOnce(std::string_view message) {
  static std::atomic_flag failing;
  while (failing.test_and_set()) pause();
  Replacement::RemoveAll();
  for (const std::string_view part : {{"cfgtool: error: "}, message, {"\n"}}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  std::_Exit(kExitFailure);
}

void RemoveTemporariesAndDie(int signal_number) {
  Replacement::RemoveAll();
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

void HandleBusError(int signal_number, siginfo_t* fault, void* /*context*/) {
  if (const char* message = ExplainFaultAt(fault->si_addr)) FailAtOnce(message);
  RemoveTemporariesAndDie(signal_number);
}

}  // namespace

void HandleAbruptEnds() {
  std::set_new_handler([] { FailAtOnce("out of memory"); });
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int signal_number : {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU}) {
    if (std::signal(signal_number, RemoveTemporariesAndDie) == SIG_IGN)
      std::signal(signal_number, SIG_IGN);
  }
  struct sigaction bus_error = {};
  bus_error.sa_sigaction = HandleBusError;
  bus_error.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &bus_error, nullptr);
}

}  // namespace cfgkit::cli
