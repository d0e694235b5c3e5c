// Everything that goes to standard error: messages, timings and progress.

#ifndef TOOLS_CLI_CONSOLE_H_
#define TOOLS_CLI_CONSOLE_H_

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>

#include "absl/status/status.h"

namespace cfgkit::cli {

// On a terminal, once the program has run for a second, it keeps a line that names the current
// activity. Any thread may use it.
class Console {
 public:
  explicit Console(bool shows_times);
  // Writes nothing, and appends to `messages`: for a job that runs beside others.
  Console(bool shows_times, std::string& messages) : shows_times_(shows_times), held_(&messages) {}
  ~Console() { EndProgress(); }

  void Print(std::string_view text);
  void Warn(std::string_view message);
  // Calls `Warn`.
  std::function<void(std::string_view)> warner() {
    return [this](std::string_view message) { Warn(message); };
  }
  // A failure that the command goes on after. The exit status will show it.
  void Fail(const absl::Status& error);
  int exit_status() const { return exit_status_; }

  void SetActivity(std::string_view activity);
  // For good, as before output goes to the same terminal.
  void EndProgress();

  // These do nothing without --time-passes.
  void ReportTime(std::string_view phase, double seconds);
  void ReportHeap(size_t bytes);

  // Returns `work()`, which is shown and timed as `phase`.
  template <typename Work>
  auto Phase(std::string_view phase, Work work) {
    auto result = StartPhase(phase, work);
    ReportTime(phase, 0);
    return result;
  }
  // The same for the first part of a phase: its time is added to the next that is reported.
  template <typename Work>
  auto StartPhase(std::string_view phase, Work work) {
    SetActivity(phase);
    const Clock::time_point start = Clock::now();
    auto result = work();
    unreported_seconds_ = std::chrono::duration<double>(Clock::now() - start).count();
    return result;
  }

 private:
  using Clock = std::chrono::steady_clock;

  void ShowProgress();
  void EraseProgress();

  const bool shows_times_;
  std::string* const held_ = nullptr;
  int exit_status_ = 0;
  std::atomic<double> unreported_seconds_ = 0;

  std::mutex mutex_;
  std::condition_variable ending_;
  std::string activity_ = "working";
  bool progress_visible_ = false;
  bool progress_ended_ = false;
  std::thread progress_thread_;
};

}  // namespace cfgkit::cli

#endif  // TOOLS_CLI_CONSOLE_H_
