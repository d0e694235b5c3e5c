// Hands on the values whose definitions will no longer dominate their uses.

#ifndef PASSES_STRUCTURIZE_STRANDED_VALUES_H_
#define PASSES_STRUCTURIZE_STRANDED_VALUES_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/status/status.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"
#include "passes/structurize/block_flow.h"

namespace cfgkit::structurize {

// Works while the body still has its old edges, and gives each such value a *relay*: a phi in the
// highest block that will still dominate the use. All that then has to travel along the new edges
// is the inputs of phis. A general SSA repair would also follow the new paths that no selector
// allows, which takes quadratic time and fills loop headers with phis that nothing reads.
//
//   loop: x = ...; br c, exit, more        exit: x' = phi [x, loop]
//   exit: use x                       =>         use x'
class StrandedValues {
 public:
  struct Relay {
    Node node;
    InstId phi;
    InstId original;
  };

  // With `dxil`, whose phis hold only scalars, handles and addresses are computed again at their
  // uses, and structs are taken apart where they are made. Adds to `replacements` instructions that
  // the caller is to erase. Fails if a value that cannot be in a phi would need one.
  absl::Status Run(BlockFlow& flow, bool dxil, IdMap<InstId, ValueId>& replacements);

  std::span<const Relay> relays() const { return relays_; }

 private:
  struct Use {
    InstId user;
    uint32_t position;
    Node node;  // For a phi, the predecessor.
  };

  void FindStrandedUses(InstId user, Node node);
  absl::Status Rescue(const Use& use);
  bool RescueDxil(const Use& use, InstId value);
  ValueId RelayOf(InstId value, Node node);
  void PlaceRelays();
  void RescueDebugUse(const Use& use);
  void EraseLifetimeMarkers();

  BlockFlow* flow_ = nullptr;
  bool dxil_ = false;
  IdMap<InstId, ValueId>* replacements_ = nullptr;
  std::vector<Use> uses_;
  std::vector<Use> debug_uses_;
  std::vector<Relay> relays_;
  absl::flat_hash_map<std::pair<InstId, Node>, InstId> relay_of_;
  std::vector<InstId> unmarked_allocas_;
  std::vector<ValueId> inputs_;
  std::vector<InstId> phis_;
};

}  // namespace cfgkit::structurize

#endif  // PASSES_STRUCTURIZE_STRANDED_VALUES_H_
