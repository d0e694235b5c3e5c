// Recognises the OpenMP offload kernels of clang 13 to 23 by their runtime calls and globals.

#ifndef CFG_ANALYSIS_KERNELS_H_
#define CFG_ANALYSIS_KERNELS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"

namespace cfgkit {

enum class KernelMode : uint8_t {
  kUnknown,
  kGeneric,  // One thread runs the user code, and the others wait for parallel regions.
  kSpmd,     // Every thread runs the user code.
};

// Where the workers of a generic kernel wait.
enum class WorkerLoop : uint8_t { kNone, kInRuntime, kInKernel };

struct ParallelRegion {
  GlobalId body;     // The outlined function; none if it is not a constant.
  GlobalId wrapper;  // What a worker calls to run it; none if it has none, as in SPMD code.
  // Started only from within another region, so that it is never handed to the workers.
  bool nested = false;
};

struct KernelProblem {
  enum class Kind : uint8_t {
    kUnknownMode,
    kModeConflict,
    kInitNotTested,
    kMissedDeinit,  // `block` is the way out.
    kNoWorkerLoop,
    // The kernel is known only by its globals. It has a mode and exits, and unknown regions.
    kRuntimeInlined,
  };

  Kind kind;
  BlockId block = {};
};

//   header -> user_code -> ... -> footers -> exits
//      `-------------(workers)---------------^
struct Kernel {
  // The function with the init call. With debug info, that is one which the launched one calls.
  GlobalId function;
  KernelMode mode = KernelMode::kUnknown;
  WorkerLoop worker_loop = WorkerLoop::kNone;
  GlobalId environment = {};  // None up to clang 17.

  InstId init = {};  // None with kRuntimeInlined.
  BlockId header = {};
  // The edge that workers take from the first test, and the block where the other threads go on.
  // Both are none with kInitNotTested or kRuntimeInlined.
  EdgeId worker_edge = {};
  BlockId user_code = {};
  std::vector<BlockId> footers = {};  // The blocks with a deinit call.
  std::vector<BlockId> exits = {};    // The blocks that return.

  // The regions that it or its callees start, and whether there may be more that are handed to the
  // workers: behind a call through a pointer, a call of a function that is defined elsewhere or a
  // callback that is not a constant, and wherever the runtime has been linked in.
  std::vector<ParallelRegion> regions = {};
  bool has_unknown_regions = false;

  std::vector<KernelProblem> problems = {};
};

// In the module's order. Bodies that are not loaded are decoded one at a time, and not kept.
absl::StatusOr<std::vector<Kernel>> FindKernels(const Module& module);

// "generic", "spmd" or "unknown".
std::string_view Spelling(KernelMode mode);
// "none", "runtime" or "own".
std::string_view Spelling(WorkerLoop loop);
// A phrase, such as "a path leaves the user code without the deinit call".
std::string_view Describe(KernelProblem::Kind problem);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_KERNELS_H_
