// How GPU front ends mark the functions that are launched.

#ifndef CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
#define CFG_ANALYSIS_GPU_ENTRY_POINTS_H_

#include <string_view>
#include <vector>

#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// The operands of each tuple in the named metadata that starts with the view's function.
std::vector<std::vector<MetadataId>> AnnotationsOf(const IrView& ir, std::string_view list_name);

// By its calling convention, or by `nvvm.annotations`.
bool IsMarkedAsKernel(const IrView& ir);

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_ENTRY_POINTS_H_
