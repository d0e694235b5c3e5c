// Which DXIL operation a call is.

#ifndef CFG_ANALYSIS_GPU_DXIL_CALL_H_
#define CFG_ANALYSIS_GPU_DXIL_CALL_H_

#include <optional>
#include <span>

#include "cfg/ir/ids.h"
#include "cfg/ir/inst_views.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/dxil_operations.h"

namespace cfgkit::internal {

// The callee's row must have the id kDxilOperation.
inline DxilOperation DxilOperationOf(const IrView& ir, InstId call) {
  const std::span<const ValueId> arguments = CallView(ir.body(), call).arguments();
  return FindDxilOperation(arguments.empty() ? std::nullopt : ir.AsInteger(arguments[0]));
}

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_GPU_DXIL_CALL_H_
