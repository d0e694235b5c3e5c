// The static rules on convergence control tokens, from LLVM's "Convergent Operation Semantics".

#ifndef CFG_IR_VERIFY_CONVERGENCE_H_
#define CFG_IR_VERIFY_CONVERGENCE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/cycles.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/intrinsics.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// Whether the call makes or uses a token.
bool ControlsConvergence(const Call& call);

// For a body that uses tokens, and that has passed every other check.
class ConvergenceChecker {
 public:
  ConvergenceChecker(const IrView& ir, const ControlFlowChecker& flow);

  // Call both for each block of `order()` in turn: the first once, the second on each instruction.
  std::span<const Node> order() const { return order_; }
  void EnterBlock(BlockId block);
  Fault CheckInst(BlockId block, InstId inst);

 private:
  // The tokens that may still be used at some point are a stack, since using one ends the regions
  // of those made after it. All the stacks are paths to the root of one tree.
  struct Region {
    uint32_t parent = 0;
    uint32_t jump = 0;  // An ancestor that makes searches logarithmic: Myers's skew-binary lists.
    uint32_t depth = 0;
  };
  static constexpr uint32_t kUnvisited = UINT32_MAX;

  uint32_t Push(uint32_t parent);
  uint32_t AncestorAt(uint32_t region, uint32_t depth) const;
  uint32_t CommonAncestor(uint32_t left, uint32_t right) const;
  Fault CheckControl(BlockId block, Intrinsic id, bool has_token) const;
  Fault CheckUse(BlockId block, InstId user, InstId token);

  const IrView& ir_;
  const ControlFlowChecker& flow_;
  CycleNest cycles_;
  std::vector<Node> order_;
  std::vector<Region> regions_ = {{}};
  IdMap<InstId, uint32_t> region_of_token_;
  IdMap<BlockId, uint32_t> tops_;    // At the end of what has been checked of the block.
  bool follows_convergent_ = false;  // In this block.
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CONVERGENCE_H_
