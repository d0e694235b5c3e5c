// Keeps `!llvm.loop` on the branches that repeat each loop.

#ifndef PASSES_STRUCTURIZE_REWRITING_LOOP_METADATA_H_
#define PASSES_STRUCTURIZE_REWRITING_LOOP_METADATA_H_

#include "cfg/graph/cycles.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// Call it once the body has its new edges. A loop keeps its metadata only if all its latches agreed
// on it, which is when LLVM heeds it. `cycles` are those of the old graph.
void MoveLoopMetadata(const WiredBody& wired, const CycleNest& cycles);

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_LOOP_METADATA_H_
