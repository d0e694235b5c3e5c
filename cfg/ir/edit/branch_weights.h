// The `!prof` attachment that says how often a terminator or select goes each way.

#ifndef CFG_IR_EDIT_BRANCH_WEIGHTS_H_
#define CFG_IR_EDIT_BRANCH_WEIGHTS_H_

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit {

// One weight for each outgoing edge, or each arm of a select. Empty unless the instruction has
// exactly `ways` weights.
std::vector<uint64_t> BranchWeights(const IrView& ir, InstId inst, size_t ways);

// Weights that do not fit in 32 bits are scaled down together. Does nothing with fewer than two.
void SetBranchWeights(Body& body, InstId inst, std::span<const uint64_t> weights);

}  // namespace cfgkit

#endif  // CFG_IR_EDIT_BRANCH_WEIGHTS_H_
