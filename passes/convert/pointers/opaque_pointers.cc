#include "passes/convert/pointers/opaque_pointers.h"

#include "cfg/support/status_macros.h"
#include "passes/convert/pointers/intrinsic_pointees.h"
#include "passes/convert/pointers/retype.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert {

absl::Status ToOpaquePointers(Module& module, int threads, Report& report) {
  pointers::StatePointees(module);
  for (GlobalId merged : pointers::RemovePointeesFromNames(module)) report.Retire(merged);
  module.header().dialect.features.Add(Feature::kOpaquePointers);
  CFGKIT_RETURN_IF_ERROR(
      pointers::RetypeModule(module, pointers::TypeGraph(module.types()), {}, threads, report));
  return pointers::TidyAddresses(module, /*restores_types=*/false, threads);
}

}  // namespace cfgkit::convert
