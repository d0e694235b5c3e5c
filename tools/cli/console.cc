#include "tools/cli/console.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <string_view>
#include <thread>
#include <utility>

#include "absl/status/status.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "tools/cli/exit_status.h"

namespace cfgkit::cli {
namespace {

constexpr std::chrono::seconds kProgressInterval(1);
constexpr char kEraseLine[] = "\r\x1B[K";

// Messages quote names from the input, which must not drive the terminal.
std::string Defused(std::string_view message) {
  std::string text(message);
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, '?');
  return text;
}

}  // namespace

Console::Console(bool shows_times) : shows_times_(shows_times) {
  if (isatty(STDERR_FILENO)) progress_thread_ = std::thread(&Console::ShowProgress, this);
}

void Console::Print(std::string_view text) {
  const std::string safe = Defused(text);
  const std::scoped_lock lock(mutex_);
  if (held_ != nullptr) {
    *held_ += safe;
    return;
  }
  EraseProgress();
  std::fwrite(safe.data(), 1, safe.size(), stderr);
}

void Console::Warn(std::string_view message) {
  Print("cfgtool: warning: " + std::string(message) + "\n");
}

void Console::Fail(const absl::Status& error) {
  const int exit_status = ExitStatusOf(error);
  if (exit_status == kExitSuccess) return;
  Print(absl::StrCat("cfgtool: error: ", error.message(), "\n"));
  const std::scoped_lock lock(mutex_);
  exit_status_ = std::max(exit_status_, exit_status);
}

void Console::SetActivity(std::string_view activity) {
  const std::scoped_lock lock(mutex_);
  activity_ = activity;
}

void Console::ReportHeap(size_t bytes) {
  if (shows_times_) Print(absl::StrCat("heap: ", bytes, "\n"));
}

void Console::ReportTime(std::string_view phase, double seconds) {
  seconds += unreported_seconds_.exchange(0);
  if (shows_times_) Print(absl::StrFormat("time: %s %.6f\n", std::string(phase), seconds));
}

void Console::EndProgress() {
  if (!progress_thread_.joinable()) return;
  {
    const std::scoped_lock lock(mutex_);
    progress_ended_ = true;
    EraseProgress();
  }
  ending_.notify_one();
  progress_thread_.join();
}

void Console::ShowProgress() {
  std::unique_lock lock(mutex_);
  for (int seconds = 1; !ending_.wait_for(lock, kProgressInterval, [&] { return progress_ended_; });
       ++seconds) {
    std::fprintf(stderr, "%scfgtool: %s... %d s", kEraseLine, activity_.c_str(), seconds);
    progress_visible_ = true;
  }
}

void Console::EraseProgress() {
  if (std::exchange(progress_visible_, false)) std::fputs(kEraseLine, stderr);
}

}  // namespace cfgkit::cli
