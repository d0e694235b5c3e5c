// The launches that a GPU function's code was compiled for.

#ifndef PASSES_OPENMP_LAUNCH_BOUNDS_H_
#define PASSES_OPENMP_LAUNCH_BOUNDS_H_

#include <cstdint>

#include "absl/status/statusor.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::openmp {

struct LaunchBounds {
  // The runtime holds each bound in an i32.
  static constexpr uint64_t kNoLimit = INT32_MAX;

  uint64_t least_threads = 1;
  uint64_t most_threads = kNoLimit;
  uint64_t most_teams = kNoLimit;
};

// What all the function's attributes and annotations allow. Fails, with the reason as a clause, if
// one cannot be read, or if they allow no launch in one dimension, which is all the runtime makes.
absl::StatusOr<LaunchBounds> ReadLaunchBounds(const IrView& ir);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_LAUNCH_BOUNDS_H_
