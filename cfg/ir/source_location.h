// Where in the source an instruction came from, as the module's debug info tells.

#ifndef CFG_IR_SOURCE_LOCATION_H_
#define CFG_IR_SOURCE_LOCATION_H_

#include <cstdint>
#include <string_view>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

// What the debug info does not say is empty or zero, as are all names before LLVM 3.7. The strings
// last until metadata is added to the module or the body.
struct SourceLocation {
  std::string_view directory = {};
  std::string_view file = {};
  std::string_view function = {};  // As the source names it, without mangling.
  uint32_t line = 0;
  uint32_t column = 0;
};

// The instruction's own place, and then that of each call through which it was inlined, from the
// innermost. Empty if it has no location.
std::vector<SourceLocation> SourceLocationsOf(const IrView& ir, InstId inst);

// The innermost place of the block's first instruction that has a line, debug records aside.
SourceLocation SourceLocationOf(const IrView& ir, BlockId block);

// The place of each cycle of `nest`, which is that of `FlowGraph(ir.body())`: where the loop's own
// `!llvm.loop` says that it starts, or else the first line in its header or its other blocks.
std::vector<SourceLocation> SourceLocationsOf(const IrView& ir, const CycleNest& nest);

}  // namespace cfgkit

#endif  // CFG_IR_SOURCE_LOCATION_H_
