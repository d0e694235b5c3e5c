// The C API's analyses of GPU code: uniformity, and OpenMP kernels.

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "cfg/analysis/kernels.h"
#include "cfg/analysis/uniformity.h"
#include "tools/c_api/cfgkit.h"
#include "tools/c_api/handles.h"

struct cfgkit_uniformity {
  // Whether a handle is one of the function as it was analysed, or of the module's own.
  bool Covers(cfgkit_handle handle) const {
    return !CFGKIT_IS_STALE(entry) && handle.module == entry.handle.module &&
           (handle.function == entry.handle.function || handle.function == CFGKIT_NONE);
  }

  cfgkit_block entry;
  cfgkit::Uniformity analysis;
};

struct cfgkit_kernels {
  struct Entry {
    cfgkit_kernel kernel;  // Without its pointers to the next two.
    std::vector<cfgkit_parallel_region> regions;
    std::string problems;
  };

  std::vector<Entry> entries;
};

namespace cfgkit::c_api {
namespace {

cfgkit_kernels::Entry EntryOf(const cfgkit_module& module, const Kernel& kernel) {
  const cfgkit_handle near = Inside(module, kernel.function);
  cfgkit_kernels::Entry entry = {};
  entry.kernel.function = Wrap(near, kernel.function);
  entry.kernel.mode = Literal(Spelling(kernel.mode));
  entry.kernel.worker_loop = Literal(Spelling(kernel.worker_loop));
  entry.kernel.environment = Wrap(near, kernel.environment);
  entry.kernel.user_code = Wrap(near, kernel.user_code);
  entry.kernel.has_unknown_regions = kernel.has_unknown_regions;
  for (const ParallelRegion& region : kernel.regions) {
    entry.regions.push_back({Wrap(near, region.body), Wrap(near, region.wrapper), region.nested});
  }
  for (const KernelProblem& problem : kernel.problems) {
    entry.problems.append(Describe(problem.kind)).append("\n");
  }
  return entry;
}

}  // namespace

extern "C" {

cfgkit_uniformity* cfgkit_find_uniformity(cfgkit_value function, char** error) {
  if (!ReadyToAnalyse(function, error)) return nullptr;
  return new cfgkit_uniformity{cfgkit_block_at(function, 0), Uniformity(ViewOf(Inside(function)))};
}

void cfgkit_uniformity_destroy(cfgkit_uniformity* uniformity) { delete uniformity; }

bool cfgkit_is_uniform(const cfgkit_uniformity* uniformity, cfgkit_value value, cfgkit_block at) {
  if (!IdOf(value) || !uniformity->Covers(value.handle)) return false;
  if (CFGKIT_IS_NULL(at)) return uniformity->analysis.IsUniform(IdOf(value));
  return IdOf(at) && uniformity->Covers(at.handle) &&
         uniformity->analysis.IsUniformAt(IdOf(value), IdOf(at));
}

bool cfgkit_is_uniform_branch(const cfgkit_uniformity* uniformity, cfgkit_block block) {
  return IdOf(block) && uniformity->Covers(block.handle) &&
         uniformity->analysis.IsUniformBranch(IdOf(block));
}

cfgkit_value cfgkit_divergence_cause(const cfgkit_uniformity* uniformity, cfgkit_value value) {
  if (!IdOf(value) || !uniformity->Covers(value.handle)) return {};
  const DivergenceCause cause = uniformity->analysis.cause(IdOf(value));
  const cfgkit_handle near = uniformity->entry.handle;
  return Wrap(near,
              cause.branch ? ValueId(ViewOf(near).body().terminator(cause.branch)) : cause.operand);
}

cfgkit_kernels* cfgkit_find_kernels(const cfgkit_module* module, char** error) {
  if (!cfgkit_verify(module, error)) return nullptr;
  const absl::StatusOr<std::vector<Kernel>> found = FindKernels(module->module);
  if (!Succeeded(found.status(), error)) return nullptr;
  auto kernels = std::make_unique<cfgkit_kernels>();
  for (const Kernel& kernel : *found) kernels->entries.push_back(EntryOf(*module, kernel));
  return kernels.release();
}

void cfgkit_kernels_destroy(cfgkit_kernels* kernels) { delete kernels; }

uint32_t cfgkit_kernel_count(const cfgkit_kernels* kernels) { return kernels->entries.size(); }

cfgkit_kernel cfgkit_kernel_at(const cfgkit_kernels* kernels, uint32_t index) {
  if (index >= kernels->entries.size()) return {{}, "", "", {}, {}, nullptr, 0, false, ""};
  const cfgkit_kernels::Entry& entry = kernels->entries[index];
  cfgkit_kernel kernel = entry.kernel;
  kernel.regions = entry.regions.data();
  kernel.region_count = entry.regions.size();
  kernel.problems = entry.problems.c_str();
  return kernel;
}

}  // extern "C"
}  // namespace cfgkit::c_api
