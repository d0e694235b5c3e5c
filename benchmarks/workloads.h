// The modules that are measured when the user gives none.

#ifndef BENCHMARKS_WORKLOADS_H_
#define BENCHMARKS_WORKLOADS_H_

#include <vector>

#include "absl/status/statusor.h"
#include "bitcode/load/input.h"

namespace cfgkit::benchmarks {

// Bitcode of three hostile shapes: a long chain of branches, a huge join, and deeply nested
// irreducible loops. Then that of state machines with 200 and 2,000 states.
absl::StatusOr<std::vector<Input>> GeneratedWorkloads();

}  // namespace cfgkit::benchmarks

#endif  // BENCHMARKS_WORKLOADS_H_
