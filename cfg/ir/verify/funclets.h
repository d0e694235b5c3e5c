// The rules on how the pads of funclets nest, and on where they unwind to.

#ifndef CFG_IR_VERIFY_FUNCLETS_H_
#define CFG_IR_VERIFY_FUNCLETS_H_

#include <cstdint>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/call.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// For a body whose instructions are well typed, and whose pads have the right kinds of edge.
class FuncletChecker {
 public:
  FuncletChecker(const IrView& ir, const ControlFlowChecker& flow);

  // Each of these is called on every block in turn.
  Fault CheckNesting(BlockId block) const;
  Fault CheckUnwinding(BlockId block);
  Fault CheckSiblings(BlockId block);

  Fault CheckCall(const Call& call) const;

 private:
  // A pad goes by the index of its block. The entry block, which has none, stands for the function:
  // the parent of the outermost pads, and where an exception goes that leaves it.
  static constexpr Node kFunction = 0;

  InstId PadOf(BlockId block) const;
  Node NodeOf(ValueId pad) const;
  void FindFuncletBlocks();
  Fault CheckExit(Node from, Node to);

  const IrView& ir_;
  const Body& body_;
  const ControlFlowChecker& flow_;
  std::vector<Node> parents_;  // kNoNode for a block without a funclet's pad.
  DominatorTree nest_;
  std::vector<Node> exits_;        // Where each pad unwinds to, once that is known.
  std::vector<Node> walked_from_;  // By CheckSiblings.
  IdMap<BlockId, bool> is_in_funclet_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_FUNCLETS_H_
