// Guesses which phis stand for one variable of the source.

#ifndef PASSES_STRUCTURIZE_REWRITING_PHI_VARIABLES_H_
#define PASSES_STRUCTURIZE_REWRITING_PHI_VARIABLES_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/ids.h"
#include "passes/structurize/rewriting/wired_body.h"

namespace cfgkit::rewriting {

// A phi belongs with the phis that its inputs are, or are computed from; no two of a block belong
// together. A back end can keep them in one register, unless a carrier mixes them with others. With
// a variable for each phi, 19 scanners and state machines run 2% more instructions for `shader` and
// `simt`, and up to 29%.
class PhiVariables {
 public:
  // The body has its old edges, and `nodes` are those with phis, in ascending order. Reuses its
  // memory.
  void Compute(const WiredBody& wired, std::span<const Node> nodes);

  uint32_t size() const { return static_cast<uint32_t>(last_blocks_.size()); }
  uint32_t of(InstId phi) const { return variables_[phi]; }

 private:
  static constexpr uint32_t kNoVariable = UINT32_MAX;

  uint32_t Trace(const Body& body, ValueId value) const;
  uint32_t Guess(const Body& body, InstId phi, BlockId block) const;

  IdMap<InstId, uint32_t> variables_;
  std::vector<BlockId> last_blocks_;  // For each variable, the last that had a phi of it.
};

}  // namespace cfgkit::rewriting

#endif  // PASSES_STRUCTURIZE_REWRITING_PHI_VARIABLES_H_
