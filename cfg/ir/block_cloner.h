// Copies blocks within a function.

#ifndef CFG_IR_BLOCK_CLONER_H_
#define CFG_IR_BLOCK_CLONER_H_

#include <vector>

#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ssa_repair.h"

namespace cfgkit {

// Copies one block at a time, which MayClone must allow. To copy a region, copy each block and move
// the edges between the copies. Afterwards call Finish, then the repair's Run, which tells each use
// which copy it means.
//
//   a -> block -> next <- copy      MoveEdge(b's edge, copy):     a -> block -> next <- copy <- b
//   b ---^
class BlockCloner {
 public:
  // `repair` has been started on `editor`.
  BlockCloner(Editor& editor, SsaRepair& repair) : editor_(editor), repair_(repair) {}

  // The copy has no incoming edges, and leads where the block does, with the same phi inputs. Given
  // `only_edge`, an edge of the block's br, switch or indirectbr, it just jumps to that target. It
  // will be laid out after `anchor`, or else after the block. Debug instructions are copied too; a
  // copied store shares its DIAssignID, as the copies of one assignment should.
  BlockId Clone(BlockId block, EdgeId only_edge = {}, BlockId anchor = {});

  // What the latest Clone made of an instruction that has a result.
  InstId CopyOf(InstId inst) const { return copy_of_[inst]; }

  // Makes an edge lead to another copy of its target, with the phi inputs that it had.
  void MoveEdge(EdgeId edge, BlockId copy) {
    editor_.RedirectEdge(edge, copy, editor_.PhiInputs(edge));
  }

  // A noalias scope holds for one run of its declaration, and copies could bring two runs together.
  // So this withdraws all promises about scopes whose declarations were in copied blocks.
  void Finish();

 private:
  InstId Copy(InstId inst);
  bool NoteScopeDeclaration(InstId inst);

  Editor& editor_;
  SsaRepair& repair_;
  IdMap<InstId, InstId> copy_of_;  // Only for the block in hand.
  std::vector<InstId> copied_;     // Those that have an entry.
  std::vector<Destination> destinations_;
  std::vector<MetadataId> withdrawn_scopes_;
};

}  // namespace cfgkit

#endif  // CFG_IR_BLOCK_CLONER_H_
