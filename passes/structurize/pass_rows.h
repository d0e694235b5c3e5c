// The structurizer, and two of its steps, as passes.

#ifndef PASSES_STRUCTURIZE_PASS_ROWS_H_
#define PASSES_STRUCTURIZE_PASS_ROWS_H_

#include "passes/pass_info.h"

namespace cfgkit {

extern const PassInfo kStructurizePass;
// Afterwards every cycle has one entry.
extern const PassInfo kFixIrreduciblePass;
// Afterwards, moreover, all the edges that leave a loop lead to one block.
extern const PassInfo kUnifyLoopExitsPass;

}  // namespace cfgkit

#endif  // PASSES_STRUCTURIZE_PASS_ROWS_H_
