// One question for the threading engine: which of these branches can be decided, and at what cost?

#ifndef PASSES_JUMP_THREADING_REQUEST_H_
#define PASSES_JUMP_THREADING_REQUEST_H_

#include <cstdint>
#include <span>

#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"

namespace cfgkit::jump_threading {

// The values that make up the state of one machine.
struct StateValues {
  bool Has(ValueId value) const {
    return value.is_inst() && (*machine_of)[value.inst()] == machine;
  }

  const IdMap<InstId, uint32_t>* machine_of;
  uint32_t machine;
  std::span<const uint64_t> cases;  // Sorted. A counter is followed only through these.
};

// Which blocks a request may copy, of those that can be.
enum class Copying : uint8_t { kAnyBlock, kNoLoopEntry, kOnlyBranches };

struct Request {
  // The blocks whose branches are to be decided.
  std::span<const BlockId> branches;
  // The blocks to explore, if not just a few before the branches. The entry block is never one.
  std::span<const Node> blocks = {};
  // If set, only the constants that these values hold are followed.
  const StateValues* state = nullptr;
  Copying copying = Copying::kAnyBlock;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_REQUEST_H_
