// A quick search for the branches that may dispatch a state machine. It builds no graph, and so
// spares most functions every analysis.

#ifndef PASSES_JUMP_THREADING_SCOUT_H_
#define PASSES_JUMP_THREADING_SCOUT_H_

#include <cstdint>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/container/inlined_vector.h"
#include "cfg/analysis/values/aliasing.h"
#include "cfg/analysis/values/evaluator.h"
#include "cfg/ir/data_layout.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::jump_threading {

// Reuse one object from body to body.
class Scout {
 public:
  // The terminators, sorted, that may be in a loop and that test a value to which constants are
  // assigned: switches, if-chains, and single tests in a short loop without calls. They last until
  // the next call. Without a layout, it does not look at memory.
  std::span<const InstId> Find(const IrView& ir, DataLayout* layout);

 private:
  using Values = absl::InlinedVector<InstId, 4>;

  // What lies between the ends of an edge that leads back in the layout. All of every cycle does.
  struct Place {
    int32_t loops_begun = 0;  // Less those that ended just before.
    bool is_in_loop = false;
    // The positions of the widest short loop that holds it, if any.
    uint32_t short_begin = 0;
    uint32_t short_end = 0;
  };
  struct Origins {
    uint32_t constants = 0;
    bool counts = false;
  };

  bool FindLoops();
  bool IsInTightLoop(const Place& place) const;
  void AddTested(ValueId condition, int depth, Values& tested) const;
  Values TestedBy(BlockId block) const;
  bool ContinuesChain(BlockId block, InstId value) const;
  void FindStores();
  uint32_t ConstantsStoredTo(InstId load);
  Origins OriginsOf(InstId value);
  bool IsCandidate(BlockId block, const Place& place);

  std::optional<IrView> ir_;
  std::optional<internal::Evaluator> evaluator_;
  std::optional<internal::Aliasing> aliasing_;
  IdMap<BlockId, uint32_t> positions_;
  std::vector<Place> places_;  // In the order of the layout.
  bool has_stores_ = false;
  absl::flat_hash_map<std::tuple<ValueId, int64_t, TypeId>, uint32_t> stored_;
  std::vector<InstId> seen_;
  std::vector<InstId> found_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_SCOUT_H_
