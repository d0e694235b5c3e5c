// Shares one thread's time out among phases.

#ifndef TOOLS_JOB_STOPWATCH_H_
#define TOOLS_JOB_STOPWATCH_H_

#include <chrono>
#include <utility>

namespace cfgkit::job {

class Stopwatch {
 public:
  // One that is off never reads the clock.
  explicit Stopwatch(bool is_on) : is_on_(is_on) { Lap(); }

  // The seconds since the last call.
  double Lap() {
    if (!is_on_) return 0;
    const Clock::time_point start = std::exchange(last_, Clock::now());
    return std::chrono::duration<double>(last_ - start).count();
  }

 private:
  using Clock = std::chrono::steady_clock;

  const bool is_on_;
  Clock::time_point last_;
};

}  // namespace cfgkit::job

#endif  // TOOLS_JOB_STOPWATCH_H_
