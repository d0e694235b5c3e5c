// The edits that make a function an OpenMP kernel.

#ifndef PASSES_OPENMP_SCAFFOLDING_H_
#define PASSES_OPENMP_SCAFFOLDING_H_

#include <span>
#include <vector>

#include "absl/status/status.h"
#include "cfg/analysis/kernels.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "passes/openmp/argument_slots.h"
#include "passes/openmp/launch_bounds.h"

namespace cfgkit::openmp {

struct KernelPlan {
  GlobalId function;
  std::vector<SlotUse> slots;
  LaunchBounds bounds;
};

// As MakeOpenMpKernel, once its conditions are known to hold.
absl::Status AddScaffolding(Module& module, std::span<const KernelPlan> plans, KernelMode mode);

}  // namespace cfgkit::openmp

#endif  // PASSES_OPENMP_SCAFFOLDING_H_
