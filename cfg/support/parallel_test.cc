#include "cfg/support/parallel.h"

#include <string>

#include "gtest/gtest.h"

namespace cfgkit {
namespace {

TEST(RunInParallelTest, ReportsTheLowestFailureOnAnyNumberOfThreads) {
  for (int threads : {1, 2, 8}) {
    const absl::Status status = RunInParallel(10000, threads, [&](WorkQueue& queue) {
      queue.Drain(
          [](size_t job) {
            return job < 5000 ? absl::OkStatus() : absl::InternalError(std::to_string(job));
          },
          /*batch=*/threads);
    });
    EXPECT_EQ(status.message(), "5000");
  }
}

}  // namespace
}  // namespace cfgkit
