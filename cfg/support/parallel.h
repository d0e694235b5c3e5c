// Sharing out numbered jobs, usually one for each function, among threads.

#ifndef CFG_SUPPORT_PARALLEL_H_
#define CFG_SUPPORT_PARALLEL_H_

#include <atomic>
#include <cstddef>
#include <functional>
#include <mutex>
#include <utility>

#include "absl/status/status.h"

namespace cfgkit {

class WorkQueue;

// Calls `worker` once on each of up to `threads` threads, the caller's among them. A worker sets up
// its working memory and then drains the queue. Returns the error of the lowest job that fails,
// whatever the timing.
absl::Status RunInParallel(size_t job_count, int threads,
                           const std::function<void(WorkQueue&)>& worker);

class WorkQueue {
 public:
  // Calls `job(index)`, which returns a Status, until no job is left or one has failed. Jobs start
  // in ascending order, unless they are taken in batches: that pays where a job is as brief as
  // passing the queue between two cores.
  template <typename Job>
  void Drain(Job job, size_t batch = 1) {
    for (size_t first = next_.fetch_add(batch); first < end_; first = next_.fetch_add(batch)) {
      for (size_t index = first; index < first + batch && index < end_; ++index) {
        if (absl::Status status = job(index); !status.ok()) Fail(index, std::move(status));
      }
    }
  }

  // A batch size that leaves each thread enough batches to even out the work.
  static constexpr size_t BatchFor(size_t job_count) { return job_count < 1024 ? 1 : 16; }

 private:
  friend absl::Status RunInParallel(size_t job_count, int threads,
                                    const std::function<void(WorkQueue&)>& worker);

  explicit WorkQueue(size_t job_count) : end_(job_count) {}
  void Fail(size_t index, absl::Status status);

  std::atomic<size_t> next_ = 0;
  std::atomic<size_t> end_;  // The number of jobs, or the lowest that has failed.
  std::mutex mutex_;
  absl::Status error_;
};

}  // namespace cfgkit

#endif  // CFG_SUPPORT_PARALLEL_H_
