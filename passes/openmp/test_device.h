// Runs one team of an OpenMP kernel on host threads, against a small implementation of the device
// runtime's entry points from clang 13 to 23. Each thread interprets the kernel.

#ifndef PASSES_OPENMP_TEST_DEVICE_H_
#define PASSES_OPENMP_TEST_DEVICE_H_

#include <cstdint>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit::testing {

// A generic team also has a last warp, of which only the master has work.
inline constexpr uint32_t kTestWarpSize = 4;

// The kernel's own parameters are `slots`, of 8 bytes each, and then a pointer to `workers + 1`
// zeroed i32s, which are returned. The launch environment goes where the module's release has it.
// As on a GPU, a thread that has ended no longer counts at a barrier.
//
// Fails on a deadlock, an endless run, undefined behaviour, a kernel of another mode, and any
// breach of the protocol between master and workers.
absl::StatusOr<std::vector<uint32_t>> LaunchKernel(const Module& module, GlobalId kernel,
                                                   KernelMode mode, uint32_t workers,
                                                   const std::vector<uint64_t>& slots = {});

}  // namespace cfgkit::testing

#endif  // PASSES_OPENMP_TEST_DEVICE_H_
