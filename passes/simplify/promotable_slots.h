// Finds the allocas that mem2reg can turn into values.

#ifndef PASSES_SIMPLIFY_PROMOTABLE_SLOTS_H_
#define PASSES_SIMPLIFY_PROMOTABLE_SLOTS_H_

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "cfg/graph/dominators.h"
#include "cfg/ir/edit/phi_placer.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/use_index.h"

namespace cfgkit::internal {

// A slot is an alloca of the entry block that is only loaded and stored whole. Its address may be
// stored in another slot, unless it meets a different one there; the loads that give it back are
// further *names* of the slot. So a chain of any length is found at once:
//
//   store %a, %b;  %name = load %b;  load %name
class PromotableSlots {
 public:
  static constexpr uint32_t kNoSlot = UINT32_MAX;

  struct Slot {
    InstId alloca;
    std::vector<InstId> declares = {};  // Of the variables whose value it holds.
  };

  // Changes no block. Keeps its memory from body to body.
  void Find(Editor& editor);

  // In the order of the entry block.
  std::span<const Slot> slots() const { return slots_; }
  // The index of the slot that `address` names, or kNoSlot.
  uint32_t SlotAt(ValueId address) const {
    return address.is_inst() && address.index() < slot_of_.size() ? slot_of_[address.inst()]
                                                                  : kNoSlot;
  }
  // What must go with the slots: lifetime markers and the like, and declarations for the debugger.
  std::span<const InstId> markers() const { return markers_; }
  std::span<const InstId> declares() const { return declares_; }

 private:
  struct Candidate {
    size_t name_count() const { return 1 + other_names.size(); }
    InstId name(size_t index) const { return index == 0 ? alloca : other_names[index - 1]; }

    InstId alloca;
    TypeId type;
    std::vector<InstId> other_names = {};
    // Where the check goes on. It has passed once it is beyond the last name.
    uint32_t next_name = 0;
    uint32_t next_use = 0;
    bool is_traced = false;
  };
  // What becomes of a stored pointer.
  struct Copies {
    std::vector<InstId> names;
    bool meets_another = false;
  };

  const Body& body() const { return editor_->body(); }
  bool IsMarker(const Use& use) const;
  bool KeepsAddress(InstId inst) const;
  bool Allows(uint32_t index, const Use& use);
  bool Passes(uint32_t index);
  void Accept(uint32_t index, std::vector<uint32_t>& pending);
  void PrepareToTrace();
  std::vector<InstId> AccessesOf(const Candidate& holder) const;
  void Trace(Candidate& holder);
  void NoteCopy(ValueId stored, InstId copy);
  void AddSlot(const Candidate& candidate);

  Editor* editor_ = nullptr;
  UseIndex uses_;
  std::vector<Candidate> candidates_;
  IdMap<InstId, uint32_t> slot_of_;  // By name. Until the end, it holds the index of a candidate.
  std::map<InstId, uint32_t> waiting_;  // By the store of its address that holds it up.
  std::map<InstId, Copies> copies_;

  IdMap<InstId, uint32_t> places_;  // In the layout. Empty until a slot is traced.
  DominatorTree dominators_;
  PhiPlacer placer_;

  std::vector<Slot> slots_;
  std::vector<InstId> markers_;
  std::vector<InstId> declares_;
};

}  // namespace cfgkit::internal

#endif  // PASSES_SIMPLIFY_PROMOTABLE_SLOTS_H_
