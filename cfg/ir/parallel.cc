#include "cfg/ir/parallel.h"

#include <algorithm>
#include <thread>
#include <vector>

namespace cfgkit {

void WorkQueue::Fail(size_t index, absl::Status status) {
  const std::scoped_lock lock(mutex_);
  if (index >= end_) return;
  end_ = index;
  error_ = std::move(status);
}

absl::Status RunInParallel(size_t job_count, int threads,
                           const std::function<void(WorkQueue&)>& worker) {
  WorkQueue queue(job_count);
  const size_t workers = std::min<size_t>(std::max(threads, 1), job_count);
  std::vector<std::thread> others;
  for (size_t count = 1; count < workers; ++count) others.emplace_back(worker, std::ref(queue));
  worker(queue);
  for (std::thread& thread : others) thread.join();
  return queue.error_;
}

}  // namespace cfgkit
