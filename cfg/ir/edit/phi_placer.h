// Places the phis of one variable at a time. It is no part of the public API.

#ifndef CFG_IR_EDIT_PHI_PLACER_H_
#define CFG_IR_EDIT_PHI_PLACER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/graph/graph.h"
#include "cfg/graph/shortcuts.h"
#include "cfg/ir/builder.h"
#include "cfg/ir/ids.h"

namespace cfgkit::internal {

// Walks back from the reads to the writes, which gives the graph along which the variable flows.
// With a root above all writes, a block needs a phi exactly if the root is its immediate dominator
// there, and any other block sees the value of its topmost dominator below the root. The walk
// leaps over what lies between the writes, so the length of a live range costs little.
class PhiPlacer {
 public:
  struct Write {
    BlockId block;
    ValueId value;
  };
  // At the start of `block`, or else along `edge`.
  struct Read {
    BlockId block;
    EdgeId edge;
    bool debug = false;
    InstId stand_in;
    ValueId result = {};
  };
  struct Phi {
    InstId inst;  // In no block yet.
    BlockId block;
  };

  // `dominators` are those of the builder's body. Both must outlive the calls of Place.
  void Start(Builder& builder, const DominatorTree& dominators);

  // Sets the result of each read, and returns the phis that it made. `initial` is none for poison.
  std::span<const Phi> Place(TypeId type, ValueId initial, std::span<const Write> writes,
                             std::span<Read> reads);

 private:
  static constexpr Node kRoot = 0;
  static constexpr Node kUnwritten = 1;  // The source of the initial value.

  // A node of the flow: a source, which has a value, or the start of a block.
  struct Point {
    BlockId block;
    ValueId value;
  };
  struct BlockPoints {
    Node written = kNoNode;
    Node start = kNoNode;
  };

  bool AnswerFromOnlyWrite(const Write& write, std::span<Read> reads) const;
  Node AddPoint(BlockId block, ValueId value);
  Node PointAtStart(BlockId block);
  Node PointOnEdge(EdgeId edge);
  Node PointOf(const Read& read);
  void WalkBack(std::span<const Read> reads, bool debug);
  void MakePhis(TypeId type, Node live_end);

  Builder* builder_ = nullptr;
  const DominatorTree* dominators_ = nullptr;
  IdMap<BlockId, BlockPoints> points_of_;  // Clear between variables.
  std::vector<BlockId> leapt_from_;        // Their starts are those of other blocks.
  Shortcuts shortcuts_;

  std::vector<Point> points_;
  Graph backward_;  // A block's successors here run parallel to its reachable incoming edges.
  Graph flow_;
  DominatorTree flow_dominators_;
  std::vector<Phi> phis_;
  std::vector<ValueId> inputs_;
};

}  // namespace cfgkit::internal

#endif  // CFG_IR_EDIT_PHI_PLACER_H_
