#include "cfg/analysis/gpu/entry_points.h"

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/metadata.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

std::vector<std::vector<MetadataId>> AnnotationsOf(const IrView& ir, std::string_view list_name) {
  std::vector<std::vector<MetadataId>> annotations;
  for (const NamedMetadata& list : ir.module().named_metadata()) {
    if (list.name != list_name) continue;
    for (MetadataId id : list.operands) {
      if (!id || ir.metadata(id).kind() != MetadataKind::kTuple) continue;
      const MetadataId first =
          ir.metadata(id).size() > 0 ? ir.metadata(id).reference(0) : MetadataId();
      if (first && ir.metadata(first).kind() == MetadataKind::kValue &&
          ir.metadata(first).value() == ValueId(ir.body().function())) {
        annotations.push_back(ir.TupleOperands(id));
      }
    }
  }
  return annotations;
}

bool IsMarkedAsKernel(const IrView& ir) {
  const uint16_t convention = ir.function().calling_convention;
  if (convention == kAmdgpuKernelConvention || convention == kSpirKernelConvention ||
      convention == kPtxKernelConvention) {
    return true;
  }
  for (const std::vector<MetadataId>& fields : AnnotationsOf(ir, "nvvm.annotations")) {
    for (size_t key = 1; key + 1 < fields.size(); key += 2) {
      if (ir.AsString(fields[key]) == "kernel" && ir.AsInteger(fields[key + 1]) == 1) return true;
    }
  }
  return false;
}

}  // namespace cfgkit::internal
