// Stack slots for the values that cannot pass through phis, or would need too many.

#ifndef PASSES_STRUCTURIZE_REWRITING_STACK_SLOTS_H_
#define PASSES_STRUCTURIZE_REWRITING_STACK_SLOTS_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/ir/data_layout.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit::rewriting {

// The instructions that it returns are in no block yet.
class StackSlots {
 public:
  // `flags` are those of every access.
  explicit StackSlots(Editor& editor, uint8_t flags = 0) : editor_(editor), flags_(flags) {}

  InstId Add(TypeId type);
  InstId Store(InstId slot, ValueId value);
  InstId Load(InstId slot, TypeId type);
  // Puts the slots in the entry block.
  void Finish();

 private:
  InstId Access(Opcode opcode, TypeId type, InstId slot, std::span<const ValueId> operands);

  Editor& editor_;
  const uint8_t flags_;
  std::optional<absl::StatusOr<DataLayout>> layout_;  // From the first slot on.
  std::vector<InstId> slots_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_STACK_SLOTS_H_
