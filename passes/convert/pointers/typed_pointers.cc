#include "passes/convert/pointers/typed_pointers.h"

#include <utility>

#include "cfg/support/status_macros.h"
#include "passes/convert/pointers/inference.h"
#include "passes/convert/pointers/intrinsic_pointees.h"
#include "passes/convert/pointers/retype.h"
#include "passes/convert/pointers/typed_attributes.h"

namespace cfgkit::convert {

absl::Status ToTypedPointers(Module& module, int release, int threads, Report& report) {
  CFGKIT_RETURN_IF_ERROR(pointers::TidyAddresses(module, /*restores_types=*/true, threads));
  const pointers::IntrinsicPointees intrinsics(module);
  // Inference needs nodes for these.
  module.types().Pointer({});
  module.types().Function(kVoidType, {});
  pointers::TypeGraph graph(module.types());
  pointers::Typing typing = pointers::InferPointees(module, intrinsics, graph);
  module.header().dialect.features.Remove(Feature::kOpaquePointers);
  CFGKIT_RETURN_IF_ERROR(
      pointers::RetypeModule(module, std::move(graph), std::move(typing), threads, report));
  pointers::AddPointeesToNames(module);
  pointers::ImplyPointees(module, release);
  return absl::OkStatus();
}

void FitTypedAttributes(Module& module, int release) {
  pointers::StatePointees(module);
  pointers::ImplyPointees(module, release);
}

}  // namespace cfgkit::convert
