// The last step of reading or parsing a body: from phis that name blocks to phis that follow edges.

#ifndef CFG_IR_EDIT_EDGE_LINKER_H_
#define CFG_IR_EDIT_EDGE_LINKER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"

namespace cfgkit {

// Reusable from body to body.
class EdgeLinker {
 public:
  void Reset() {
    phis_.clear();
    sources_.clear();
  }

  // Announces a phi of `block`, in order of id. One AddSource follows for each of its operands.
  void AddPhi(InstId phi, BlockId block) {
    phis_.push_back({phi, block, static_cast<uint32_t>(sources_.size())});
  }
  void AddSource(BlockId predecessor) { sources_.push_back(predecessor); }

  // Gives each block its incoming edges and reorders phi operands to match, in linear time. Every
  // edge must come from `Body::AddOutEdge` or a BodyFiller, and it and every source must name an
  // existing block. Returns the first phi whose sources are not its block's predecessors, or none
  // on success.
  InstId Link(Body& body);

 private:
  struct Phi {
    InstId inst;
    BlockId block;
    uint32_t first_source;
  };

  void GatherIncomingEdges(Body& body);
  bool LinkPhi(Body& body, const Phi& phi, std::span<const BlockId> sources);
  // Fills `matched_` with a different incoming edge for each source.
  bool MatchEdges(const Body& body, BlockId block, std::span<const BlockId> sources);

  std::vector<Phi> phis_;
  std::vector<BlockId> sources_;
  std::vector<bool> order_is_fixed_;  // By block.
  std::vector<uint32_t> first_slot_;  // By predecessor: its first unmatched edge.
  std::vector<uint32_t> next_slot_;   // By slot: the next edge from the same predecessor.
  std::vector<EdgeId> matched_;
  std::vector<ValueId> inputs_;
};

}  // namespace cfgkit

#endif  // CFG_IR_EDIT_EDGE_LINKER_H_
