// Keeps `!llvm.loop` on the branches that repeat each loop.

#ifndef PASSES_STRUCTURIZE_LOOP_METADATA_H_
#define PASSES_STRUCTURIZE_LOOP_METADATA_H_

#include "passes/structurize/block_flow.h"

namespace cfgkit::structurize {

// Call it once the body has its new edges. A loop keeps its metadata only if all its latches agreed
// on it, which is when LLVM heeds it.
void MoveLoopMetadata(const BlockFlow& flow);

}  // namespace cfgkit::structurize

#endif  // PASSES_STRUCTURIZE_LOOP_METADATA_H_
