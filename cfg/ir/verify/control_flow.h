// The rules that span blocks: edges, phis, exception pads and dominance.

#ifndef CFG_IR_VERIFY_CONTROL_FLOW_H_
#define CFG_IR_VERIFY_CONTROL_FLOW_H_

#include <cstdint>
#include <utility>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/fault.h"

namespace cfgkit::verify {

// The block must have a terminator.
Opcode FirstNonPhi(const Body& body, BlockId block);

// The checks are called in the order declared, each on every block, and each relies on those
// before. Reusable from body to body.
class ControlFlowChecker {
 public:
  // Checks the layout, and forgets the last body.
  Fault Start(const Body& body);
  // Checks the order of the block's instructions, and notes where each lies.
  Fault CheckBlock(const Body& body, BlockId block);
  // Checks that both ends of each edge agree, and that unwind edges and pads go together.
  Fault CheckEdges(const IrView& ir, BlockId block) const;

  // False if it has a place already.
  bool Place(InstId inst, BlockId block, uint32_t position) {
    return !std::exchange(places_[inst], {block, position}).block;
  }
  bool IsPlaced(InstId inst) const { return static_cast<bool>(places_[inst].block); }
  BlockId BlockOf(InstId inst) const { return places_[inst].block; }
  uint32_t PositionOf(InstId inst) const { return places_[inst].position; }

  // Once every instruction is known to be well typed:
  // Checks that the phis have one value for each predecessor, however many edges it has.
  Fault CheckParallelEdges(const IrView& ir, BlockId block);
  void ComputeDominance(const Body& body);
  Fault CheckDominance(const IrView& ir, InstId user) const;

 private:
  struct Spot {
    BlockId block;
    uint32_t position = UINT32_MAX;
  };

  bool IsAvailableIn(const Body& body, InstId definition, BlockId block) const;

  IdMap<BlockId, uint8_t> in_layout_;
  IdMap<InstId, Spot> places_;
  IdMap<EdgeId, uint8_t> leaves_a_block_;
  IdMap<BlockId, EdgeId> first_edge_seen_;  // By predecessor.
  // The only edge by which control can first come to the block, if there is just one.
  IdMap<BlockId, EdgeId> sole_entries_;
  Graph graph_;
  DominatorTree dominators_;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_CONTROL_FLOW_H_
