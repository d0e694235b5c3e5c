// How GPU front ends mark the functions that are launched.

#ifndef CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
#define CFG_ANALYSIS_GPU_ENTRY_POINTS_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// The operands of each tuple in the named metadata that starts with the view's function.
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

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
