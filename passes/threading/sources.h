// Finds where the values that decide branches come from.

#ifndef PASSES_THREADING_SOURCES_H_
#define PASSES_THREADING_SOURCES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "cfg/analysis/aliasing.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "passes/threading/workspace.h"

namespace cfgkit::threading {

// What threading sees through only after some preparation.
struct Sources {
  // Selects, and extensions of an i1, that choose a constant.
  std::vector<InstId> choices;
  // Memory to which a constant is stored, and that is loaded again.
  std::vector<internal::Cell> cells;
};

// The two values between which a choice chooses depend on its first operand.
bool IsChoice(const IrView& ir, InstId inst);

// Reuse one object from body to body.
class SourceFinder {
 public:
  // Slices back from the conditions of `branches`. With `only_in_cycles`, it looks at no choice or
  // store outside a cycle. Without a layout, it does not look at memory.
  Sources Find(Workspace& workspace, DataLayout* layout, std::span<const BlockId> branches,
               bool only_in_cycles);

 private:
  struct Item {
    InstId inst;
    bool is_merged;  // It reaches a branch by way of a phi or memory, or reaches a switch.
  };
  struct Store {
    internal::Cell cell;
    ValueId value;
  };

  void Push(ValueId value, bool is_merged);
  void Visit(const Item& item);
  void VisitLoad(InstId load);
  void FindStores();
  bool MayBeConstant(ValueId value) const;

  Workspace* workspace_ = nullptr;
  std::optional<internal::Aliasing> aliasing_;
  bool only_in_cycles_ = false;
  Sources sources_;
  IdMap<InstId, uint8_t> seen_;  // One more than `is_merged`.
  std::vector<Item> pending_;
  bool has_stores_ = false;
  std::vector<Store> stores_;  // Of what may be constants, sorted by cell.
};

}  // namespace cfgkit::threading

#endif  // PASSES_THREADING_SOURCES_H_
