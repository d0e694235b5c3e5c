// Who uses each value of a body, and where each instruction is.

#ifndef CFG_IR_USE_INDEX_H_
#define CFG_IR_USE_INDEX_H_

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"

namespace cfgkit {

// One operand of one instruction. A phi's position is the slot of an incoming edge.
struct Use {
  friend auto operator<=>(const Use&, const Use&) = default;

  InstId user;
  uint32_t position = 0;
};

namespace internal {
// Sets the block of every instruction, and none for those that are in no block.
void FindBlocksOfInsts(const Body& body, IdMap<InstId, BlockId>& blocks);
}  // namespace internal

// A snapshot, built in linear time: it does not see later changes. An Editor answers the same
// questions about a body that is changing.
class UseIndex {
 public:
  UseIndex() = default;
  explicit UseIndex(const Body& body) { Compute(body); }

  // Makes this the index of `body`, reusing its memory.
  void Compute(const Body& body);

  // The uses of an instruction or argument in layout order, those by debug instructions included.
  // Empty for every other kind of value.
  std::span<const Use> uses(ValueId value) const;

  // None for an instruction that is in no block.
  BlockId block(InstId inst) const { return blocks_[inst]; }

 private:
  // The instructions have the first lists, and the arguments the rest.
  uint32_t ListOf(ValueId value) const {
    return value.is_inst() ? value.index() : static_cast<uint32_t>(blocks_.size()) + value.index();
  }

  IdMap<InstId, BlockId> blocks_;
  std::vector<uint32_t> starts_;
  std::vector<Use> uses_;
};

}  // namespace cfgkit

#endif  // CFG_IR_USE_INDEX_H_
