#include "tools/cli/demangle.h"

#include <unistd.h>

#include <atomic>
#include <csetjmp>
#include <csignal>
#include <cstddef>
#include <cstring>
#include <ctime>
#include <string>
#include <string_view>

// The form of __cxa_demangle that the static libstdc++ has for when memory has run out. It
// allocates nothing and takes no lock, so it can be left at any point.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __gcclibcxx_demangle_callback(const char* symbol,
                                             void (*append)(const char*, size_t, void*), void* to);

namespace cfgkit::cli {
namespace {

// A symbol may use each of its parts twice in the next, so a few hundred bytes can stand for
// terabytes. The demangler also walks some such parts without printing, which only a clock stops.
constexpr size_t kLongestDemangledName = size_t{64} << 10;
// Of processor time. A compiler's symbols take microseconds.
constexpr int kDemanglingNanoseconds = 100'000'000;
constexpr int kDemanglingNanosecondsAfterTimeout = 2'000'000;

struct Demangling {
  sigjmp_buf way_out;
  volatile sig_atomic_t is_running;
  size_t size;
  char text[kLongestDemangledName];
};

thread_local Demangling* current_demangling = nullptr;
std::atomic<bool> demangling_has_timed_out = false;

[[noreturn]] void AbandonDemangling(Demangling& job) {
  job.is_running = 0;
  siglongjmp(job.way_out, 1);
}

void AppendDemangled(const char* piece, size_t size, void* to) {
  Demangling& job = *static_cast<Demangling*>(to);
  if (size > sizeof(job.text) - job.size) AbandonDemangling(job);
  std::memcpy(job.text + job.size, piece, size);
  job.size += size;
}

void OnDemanglingTimeout(int /*signal*/) {
  if (current_demangling == nullptr || !current_demangling->is_running) return;
  demangling_has_timed_out = true;
  AbandonDemangling(*current_demangling);
}

// Signals the thread that made it, once that has run for the time given to `Start`.
class DemanglingClock {
 public:
  DemanglingClock() {
    struct sigaction action = {};
    action.sa_handler = OnDemanglingTimeout;
    action.sa_flags = SA_NODEFER | SA_RESTART;  // The jump restores no signal mask.
    sigaction(SIGVTALRM, &action, nullptr);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGVTALRM);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    sigevent event = {};
    event.sigev_notify = SIGEV_THREAD_ID;
    event.sigev_signo = SIGVTALRM;
    event._sigev_un._tid = gettid();
    exists_ = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) == 0;
  }
  DemanglingClock(const DemanglingClock&) = delete;
  DemanglingClock& operator=(const DemanglingClock&) = delete;
  ~DemanglingClock() {
    if (exists_) timer_delete(timer_);
  }

  bool Start(int nanoseconds) const {
    itimerspec time = {};
    time.it_value.tv_nsec = nanoseconds;
    return exists_ && timer_settime(timer_, 0, &time, nullptr) == 0;
  }
  void Stop() const { Start(0); }

 private:
  timer_t timer_ = {};
  bool exists_ = false;
};

bool RunDemangler(const char* symbol, Demangling& job) {
  if (sigsetjmp(job.way_out, 0) != 0) return false;
  job.is_running = 1;
  const int status = __gcclibcxx_demangle_callback(symbol, AppendDemangled, &job);
  job.is_running = 0;
  return status == 0;
}

bool DemangleWithinLimits(const char* symbol, Demangling& job) {
  thread_local const DemanglingClock clock;
  job.size = 0;
  job.is_running = 0;
  current_demangling = &job;
  const bool succeeded = clock.Start(demangling_has_timed_out ? kDemanglingNanosecondsAfterTimeout
                                                              : kDemanglingNanoseconds) &&
                         RunDemangler(symbol, job);
  clock.Stop();
  current_demangling = nullptr;
  return succeeded;
}

// What comes before the last pair of brackets, or all if there is none.
std::string_view BeforeLastPair(std::string_view text, char open, char close) {
  int depth = 0;
  for (size_t at = text.rfind(close) + 1; at-- > 0;) {
    if (text[at] == close) ++depth;
    if (text[at] == open && --depth == 0) return text.substr(0, at);
  }
  return text;
}

std::string WithoutAbiTags(std::string text) {
  for (size_t at = text.find("[abi:"); at != std::string::npos; at = text.find("[abi:", at)) {
    const size_t end = text.find(']', at);
    if (end == std::string::npos) break;
    text.erase(at, end + 1 - at);
  }
  return text;
}

bool SignatureHasName(std::string_view signature, std::string_view name) {
  const std::string_view bare = BeforeLastPair(signature, '(', ')');
  const bool is_template = bare.ends_with('>');
  // Only a template's signature starts with its result.
  const std::string after_result = " " + std::string(name);
  for (const std::string_view form :
       {signature, bare, is_template ? BeforeLastPair(bare, '<', '>') : bare}) {
    if (!form.empty() && (form == name || (is_template && form.ends_with(after_result))))
      return true;
  }
  return false;
}

}  // namespace

std::string Demangle(std::string_view symbol) {
  // The demangler would take any other name for a type: `f` for `float`.
  if (!symbol.starts_with("_Z") || symbol.find('\0') != std::string_view::npos) return "";
  const std::string terminated(symbol);
  Demangling job;
  return DemangleWithinLimits(terminated.c_str(), job) ? std::string(job.text, job.size) : "";
}

bool DemanglesTo(std::string_view symbol, std::string_view name) {
  const std::string signature = Demangle(symbol);
  return SignatureHasName(signature, name) || SignatureHasName(WithoutAbiTags(signature), name);
}

}  // namespace cfgkit::cli
