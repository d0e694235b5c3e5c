#include "cfg/support/parallel.h"

#include <pthread.h>

#include <algorithm>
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
  std::function<void()> work = [&] { worker(queue); };
  const auto start = [](void* function) -> void* {
    (*static_cast<std::function<void()>*>(function))();
    return nullptr;
  };
  // Where std::thread would throw, the workers that did start take all the jobs.
  std::vector<pthread_t> others;
  for (pthread_t thread = {};
       others.size() + 1 < workers && pthread_create(&thread, nullptr, start, &work) == 0;) {
    others.push_back(thread);
  }
  work();
  for (const pthread_t thread : others) pthread_join(thread, nullptr);
  return queue.error_;
}

}  // namespace cfgkit
