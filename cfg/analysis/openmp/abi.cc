#include "cfg/analysis/openmp/abi.h"

#include <algorithm>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/types.h"

namespace cfgkit::openmp {
namespace {

constexpr LaunchAbi kLlvm19Launch = {.launch_environment_is_last = false,
                                     .configuration_fields = 9};
constexpr LaunchAbi kLlvm23Launch = {.launch_environment_is_last = true, .configuration_fields = 8};

// The runtime's variables outlive its functions once those are inlined.
constexpr std::string_view kRuntimeVariablePrefixes[] = {
    "_ZN4ompx5state", "_ZN4_OMP5state", "_ZN12_GLOBAL__N_19TeamStateE",
    "__omp_rtl_device_environment", "omptarget_"};

// A program may define a function that is named like one of OpenMP's own, which begin with `omp_`.
bool IsPartOfRuntime(const Global& global) {
  if (global.is_function())
    return global.intrinsic->Has(CallTrait::kOpenMpRuntime) && global.name.starts_with('_');
  return std::ranges::any_of(kRuntimeVariablePrefixes, [&](std::string_view prefix) {
    return global.name.starts_with(prefix);
  });
}

}  // namespace

GlobalId FindRuntimeFunction(const Module& module, Intrinsic id) {
  return module.FindGlobal(InfoOf(id).name);
}

LaunchAbi LaunchAbiOf(const Module& module) {
  if (module.dialect().version >= Llvm(23)) return kLlvm23Launch;
  // Assembly from clang 23 may need nothing of its release, but its own kernels tell.
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (!global.name.ends_with(kEnvironmentSuffix)) continue;
    const TypeId configuration = module.types().MemberOf(global.value_type, kConfigurationField);
    if (configuration &&
        module.types()[configuration].members.size() == kLlvm23Launch.configuration_fields) {
      return kLlvm23Launch;
    }
  }
  return kLlvm19Launch;
}

bool HasRuntimeLinkedIn(const Module& module) {
  for (GlobalId id : module.globals()) {
    const Global& global = module.global(id);
    if (!global.is_declaration() && IsPartOfRuntime(global)) return true;
  }
  return false;
}

}  // namespace cfgkit::openmp
