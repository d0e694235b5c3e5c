// The structurizer, and two of its steps, as passes.

#ifndef PASSES_STRUCTURIZE_PASS_ROWS_H_
#define PASSES_STRUCTURIZE_PASS_ROWS_H_

#include <functional>
#include <memory>

#include "cfg/ir/body.h"
#include "passes/pass_info.h"
#include "passes/structurize/structurize.h"

namespace cfgkit {

// Gets the result for each function, on the thread that ran the pass.
using StructurizeObserver = std::function<void(const Body&, StructurizeResult)>;
std::unique_ptr<FunctionPass> MakeStructurizePass(StructurizeOptions options,
                                                  StructurizeObserver observer = nullptr);

extern const PassInfo kStructurizePass;
// Afterwards every cycle has one entry.
extern const PassInfo kFixIrreduciblePass;
// Afterwards, moreover, all the edges that leave a loop lead to one block.
extern const PassInfo kUnifyLoopExitsPass;

}  // namespace cfgkit

#endif  // PASSES_STRUCTURIZE_PASS_ROWS_H_
