// How GPU front ends mark the functions that are launched.

#ifndef CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
#define CFG_ANALYSIS_GPU_ENTRY_POINTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/module.h"

namespace cfgkit::internal {

inline constexpr std::string_view kNvvmList = "nvvm.annotations";
inline constexpr std::string_view kMetalLists[] = {"air.kernel", "air.vertex", "air.fragment"};

// What `Module::annotations` is to hold: the tuples of those lists that start with a function.
std::vector<Annotation> FindAnnotations(const Module& module);

// The operands of each tuple in one of those lists that starts with the view's function.
std::vector<std::vector<MetadataId>> AnnotationsOf(const IrView& ir, std::string_view list_name);

struct NvvmAnnotation {
  std::string_view key;
  uint64_t value;  // Zero if it is not a number.
};

// What `nvvm.annotations` says of the view's function.
std::vector<NvvmAnnotation> NvvmAnnotationsOf(const IrView& ir);

inline constexpr std::string_view kRequiredSizeAttachment = "reqd_work_group_size";

// The sizes in that attachment of the function, with zero for what is not a number; else empty.
std::vector<uint64_t> RequiredWorkGroupSize(const IrView& ir);

// By its calling convention, or by `nvvm.annotations`.
bool IsMarkedAsKernel(const IrView& ir);

// What `amdgpu-flat-work-group-size` says.
bool HasOneThreadInEachGroup(const IrView& ir);

// Whether anything is stated of its launch, which then holds if the module never calls it.
bool MayBeLaunched(const IrView& ir, GpuTarget target);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
