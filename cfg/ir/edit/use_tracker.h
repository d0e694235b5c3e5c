// The use index of a body that is being edited. It is no part of the public API.

#ifndef CFG_IR_EDIT_USE_TRACKER_H_
#define CFG_IR_EDIT_USE_TRACKER_H_

#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/ir/body.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::internal {

// A snapshot and a log of the uses made since. Nobody reports a use that ends: a query checks each
// candidate against the body.
class UseTracker {
 public:
  explicit UseTracker(const Body& body) : body_(body), snapshot_(body) {}

  void NoteUse(Use use);
  // For an instruction that is new, or has new operands.
  void NoteOperands(InstId inst);
  void NoteBlock(InstId inst, BlockId block) { moved_[inst] = block; }

  // In order of user and position.
  std::vector<Use> UsesOf(ValueId value) const;
  BlockId BlockOf(InstId inst) const;

 private:
  const Body& body_;
  UseIndex snapshot_;
  absl::flat_hash_map<ValueId, std::vector<Use>> added_;
  absl::flat_hash_map<InstId, BlockId> moved_;
};

}  // namespace cfgkit::internal

#endif  // CFG_IR_EDIT_USE_TRACKER_H_
