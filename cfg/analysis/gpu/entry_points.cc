#include "cfg/analysis/gpu/entry_points.h"

#include <algorithm>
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
namespace {

bool PrecedesByFunction(const Annotation& left, const Annotation& right) {
  return left.function < right.function;
}

void AddAnnotations(const IrView& ir, std::string_view list_name, std::vector<Annotation>& found) {
  for (const NamedMetadata& list : ir.module().named_metadata()) {
    if (list.name != list_name) continue;
    for (MetadataId id : list.operands) {
      if (!id || ir.metadata(id).kind() != MetadataKind::kTuple) continue;
      const MetadataId first =
          ir.metadata(id).size() > 0 ? ir.metadata(id).reference(0) : MetadataId();
      if (first && ir.metadata(first).kind() == MetadataKind::kValue &&
          ir.metadata(first).value().is_global()) {
        found.push_back({ir.metadata(first).value().global(), list_name, id});
      }
    }
  }
}

}  // namespace

std::vector<Annotation> FindAnnotations(const Module& module) {
  std::vector<Annotation> found;
  AddAnnotations(IrView(module), kNvvmList, found);
  for (std::string_view list_name : kMetalLists) AddAnnotations(IrView(module), list_name, found);
  std::stable_sort(found.begin(), found.end(), PrecedesByFunction);
  return found;
}

std::vector<std::vector<MetadataId>> AnnotationsOf(const IrView& ir, std::string_view list_name) {
  std::vector<Annotation> unsurveyed;
  if (!ir.module().annotations()) unsurveyed = FindAnnotations(ir.module());
  const std::vector<Annotation>& all =
      ir.module().annotations() ? *ir.module().annotations() : unsurveyed;
  const Annotation wanted = {ir.body().function(), list_name, {}};
  std::vector<std::vector<MetadataId>> tuples;
  for (auto each = std::lower_bound(all.begin(), all.end(), wanted, PrecedesByFunction);
       each != all.end() && each->function == wanted.function; ++each) {
    if (each->list_name == list_name) tuples.push_back(ir.TupleOperands(each->tuple));
  }
  return tuples;
}

std::vector<NvvmAnnotation> NvvmAnnotationsOf(const IrView& ir) {
  std::vector<NvvmAnnotation> annotations;
  for (const std::vector<MetadataId>& fields : AnnotationsOf(ir, kNvvmList)) {
    for (size_t key = 1; key + 1 < fields.size(); key += 2) {
      annotations.push_back(
          {ir.AsString(fields[key]).value_or(""), ir.AsInteger(fields[key + 1]).value_or(0)});
    }
  }
  return annotations;
}

std::vector<uint64_t> RequiredWorkGroupSize(const IrView& ir) {
  std::vector<uint64_t> sizes;
  for (const Attachment<GlobalId>& attachment : ir.body().function_attachments()) {
    if (ir.module().attachment_kinds()[attachment.kind.index()] != kRequiredSizeAttachment)
      continue;
    for (MetadataId size : ir.TupleOperands(attachment.node)) {
      sizes.push_back(ir.AsInteger(size).value_or(0));
    }
    break;
  }
  return sizes;
}

bool IsMarkedAsKernel(const IrView& ir) {
  const uint16_t convention = ir.function().calling_convention;
  if (convention == kAmdgpuKernelConvention || convention == kSpirKernelConvention ||
      convention == kPtxKernelConvention) {
    return true;
  }
  return std::ranges::any_of(NvvmAnnotationsOf(ir), [](const NvvmAnnotation& annotation) {
    return annotation.key == "kernel" && annotation.value == 1;
  });
}

bool HasOneThreadInEachGroup(const IrView& ir) {
  const Attribute* range = ir.module().attributes().Find(
      ir.function().attributes, AttributeSlot::kFunction, "amdgpu-flat-work-group-size");
  return range != nullptr && range->value == "1,1";
}

bool MayBeLaunched(const IrView& ir, GpuTarget target) {
  return target == GpuTarget::kMetal || IsMarkedAsKernel(ir) || HasOneThreadInEachGroup(ir) ||
         !RequiredWorkGroupSize(ir).empty();
}

}  // namespace cfgkit::internal
