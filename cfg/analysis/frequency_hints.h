// What the code of a function says about how often its blocks run.

#ifndef CFG_ANALYSIS_FREQUENCY_HINTS_H_
#define CFG_ANALYSIS_FREQUENCY_HINTS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/frequency.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

// Whether the block is reached by unwinding, ends in `unreachable`, or makes a call that is `cold`
// or `noreturn`, as a trap is.
bool IsColdBlock(const IrView& ir, BlockId block);

// If the block ends in a switch on a state, to which phis and selects give constants: a weight for
// each edge, high for the cases that those name. The others only resume the machine. Else empty.
std::vector<uint64_t> StateWeights(const IrView& ir, BlockId block);

// The `!prof` branch weights and the cold blocks, for the body's FlowGraph.
FrequencyHints FindFrequencyHints(const IrView& ir);

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_FREQUENCY_HINTS_H_
