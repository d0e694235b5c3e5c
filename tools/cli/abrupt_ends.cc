#include "tools/cli/abrupt_ends.h"

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <new>

#include "tools/cli/replacement.h"

namespace cfgkit::cli {
namespace {

void FailForLackOfMemory() {
  Replacement::RemoveAll();
  std::fputs("cfgtool: error: out of memory\n", stderr);
  std::_Exit(EXIT_FAILURE);
}

void RemoveTemporariesAndDie(int signal_number) {
  Replacement::RemoveAll();
  std::signal(signal_number, SIG_DFL);
  std::raise(signal_number);
}

}  // namespace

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
