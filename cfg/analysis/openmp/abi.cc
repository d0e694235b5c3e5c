#include "cfg/analysis/openmp/abi.h"

#include <algorithm>
#include <string_view>

#include "cfg/ir/dialect.h"
#include "cfg/ir/globals.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/module.h"
#include "cfg/ir/types.h"

namespace cfgkit::openmp {
namespace {

constexpr LaunchAbi kLlvm19Launch = {.launch_environment_is_last = false,
                                     .configuration_fields = 9};
constexpr LaunchAbi kLlvm23Launch = {.launch_environment_is_last = true, .configuration_fields = 8};

// The runtime's functions, and the variables that outlive them once they are inlined.
constexpr std::string_view kRuntimeSymbolPrefixes[] = {kRuntimePrefix, "_ZN4ompx5state",
                                                       "_ZN4_OMP5state", "omptarget_nvptx_"};

}  // namespace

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
    const auto names_it = [&](std::string_view prefix) { return global.name.starts_with(prefix); };
    if (!global.is_declaration() && std::ranges::any_of(kRuntimeSymbolPrefixes, names_it)) {
      return true;
    }
  }
  return false;
}

}  // namespace cfgkit::openmp
