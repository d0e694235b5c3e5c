// Hands on the values whose definitions will no longer dominate their uses.

#ifndef PASSES_STRUCTURIZE_REWRITING_STRANDED_VALUES_H_
#define PASSES_STRUCTURIZE_REWRITING_STRANDED_VALUES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/stack_slots.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// Works while the body still has its old edges, and gives each such value a *closing phi*, as in
// LCSSA form, in the highest block that will still dominate the use. All that then has to travel
// along the new edges is the inputs of phis. A general SSA repair would also follow the new paths
// that no selector allows, which takes quadratic time and fills loop headers with phis that nothing
// reads.
//
//   loop: x = ...; br c, exit, more        exit: x' = phi [x, loop]
//   exit: use x                       =>         use x'
//
// So does a header's phi that is used after a loop whose rounds and exits all meet at one guard. It
// then shares a carrier with its next value, instead of staying alive beside it.
class StrandedValues {
 public:
  struct ClosingPhi {
    Node node;
    InstId phi;
    InstId original;
  };

  // Where the target's phis cannot hold them, handles and addresses are computed again at their
  // uses, and structs are taken apart where they are made. Fails if a value that cannot be in a phi
  // would need one. Once the closing phis far outgrow the function, the rest go through `slots`,
  // unless that is null.
  absl::Status Run(WiredBody& wired, StackSlots* slots);

  // The markers that their operand will no longer dominate. The caller is to erase them.
  std::span<const InstId> lifetime_markers() const { return lifetime_markers_; }
  std::span<const ClosingPhi> closing_phis() const { return closing_phis_; }

 private:
  struct Use {
    InstId user;
    uint32_t position;
    Node node;  // For a phi, the predecessor.
  };

  void FindStrandedUses(InstId user, Node node);
  void FindLoopEnds();
  Node EndOfLife(InstId value) const;
  absl::Status Rescue(const Use& use);
  bool ReloadsHandle(InstId value);
  bool RescueWithoutPhi(const Use& use, InstId value);
  ValueId ClosingPhiOf(InstId value, Node node);
  ValueId ReloadOf(InstId value, Node node);
  void PlaceClosingPhis();
  void PlaceReloads();
  void ApplyReplacements();
  void RescueDebugUse(const Use& use);

  WiredBody* wired_ = nullptr;
  StackSlots* slots_ = nullptr;
  int64_t inputs_left_ = 0;  // For closing phis.
  IdMap<InstId, InstId> slot_of_;
  std::optional<bool> may_store_handles_;
  std::vector<std::pair<Node, InstId>> reloads_;
  IdMap<InstId, ValueId>
      replacements_;  // For the parts that are now taken out of a struct earlier.
  // For the header of each loop that a guard repeats and leaves, that guard; else kNoNode.
  std::vector<Node> loop_ends_;
  std::vector<Use> uses_;
  std::vector<Use> debug_uses_;
  std::vector<ClosingPhi> closing_phis_;
  absl::flat_hash_map<std::pair<InstId, Node>, InstId> closing_phi_of_;
  std::vector<InstId> lifetime_markers_;
  std::vector<ValueId> inputs_;
  std::vector<InstId> phis_;
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_STRANDED_VALUES_H_
