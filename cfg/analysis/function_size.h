// How large and how tangled a function is.

#ifndef CFG_ANALYSIS_FUNCTION_SIZE_H_
#define CFG_ANALYSIS_FUNCTION_SIZE_H_

#include <cstdint>

#include "cfg/ir/ir_view.h"

namespace cfgkit {

struct FunctionSize {
  uint32_t blocks = 0;
  uint32_t instructions = 0;  // Without debug records and `llvm.dbg` calls.

  // The rest leave out the blocks that the entry cannot reach.

  // McCabe's: 1, and for each block 1 for each distinct successor after the first. That is
  // edges - blocks + 2, once all exits lead to one.
  uint32_t cyclomatic_complexity = 1;
  uint32_t cycles = 0;
  uint32_t loop_depth = 0;   // Of the most deeply nested cycle.
  bool irreducible = false;  // Whether a cycle has several entries.
};

FunctionSize MeasureFunction(const IrView& ir);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_FUNCTION_SIZE_H_
