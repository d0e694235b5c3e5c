// Finds where the values that decide branches come from.

#ifndef PASSES_JUMP_THREADING_SOURCES_H_
#define PASSES_JUMP_THREADING_SOURCES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "cfg/analysis/values/aliasing.h"
#include "cfg/analysis/values/evaluator.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "passes/jump_threading/workspace.h"

namespace cfgkit::jump_threading {

// Memory to which a constant is stored, and the plain loads of it that bear on a branch, sorted.
struct LoadedCell {
  internal::Cell cell;
  std::vector<InstId> loads = {};
};

// What threading sees through only after some preparation.
struct Sources {
  // Selects, and extensions of an i1, that choose a constant.
  std::vector<InstId> choices;
  std::vector<LoadedCell> cells;
};

// Whether the instruction yields one of two values, as its first operand, an i1, says.
bool IsChoice(const IrView& ir, InstId id);

// Whether the value is a constant, or is computed from constants and one phi or choice.
bool MayBeConstant(const IrView& ir, const internal::Evaluator& evaluator, ValueId value);

// For sorting and hashing cells.
inline std::tuple<ValueId, int64_t, TypeId> KeyOf(const internal::Cell& cell) {
  return {cell.base, cell.offset, cell.type};
}

// How far back from a branch its sources may lie.
enum class Reach : uint8_t {
  kOwnPhis,  // Through no phi but those of the branch's block.
  kCycles,   // Through all that lies in a cycle.
};

// Reuse one object from body to body.
class SourceFinder {
 public:
  // Slices back from the conditions of `branches`. Without a layout, it does not look at memory.
  Sources Find(Workspace& workspace, DataLayout* layout, std::span<const BlockId> branches,
               Reach reach);

 private:
  struct Item {
    InstId inst;
    bool is_merged;  // It reaches a branch by way of a phi or memory, or reaches a switch.
  };
  struct Store {
    internal::Cell cell;
    ValueId value;
    uint32_t loaded = UINT32_MAX;  // In a cell's first store: its position in `Sources::cells`.
  };

  void Push(ValueId value, bool is_merged);
  void Visit(const Item& item);
  void VisitLoad(InstId load);
  void FindStores();
  bool IsInReach(BlockId block) const;

  Workspace* workspace_ = nullptr;
  std::optional<internal::Aliasing> aliasing_;
  Reach reach_ = Reach::kCycles;
  BlockId branch_;
  Sources sources_;
  IdMap<InstId, uint8_t> seen_;  // One more than `is_merged`.
  std::vector<Item> pending_;
  bool has_stores_ = false;
  std::vector<Store> stores_;  // Of what may be constants, sorted by cell.
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_SOURCES_H_
