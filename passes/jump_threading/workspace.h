// What every step of jump threading needs to know about one state of one body.

#ifndef PASSES_JUMP_THREADING_WORKSPACE_H_
#define PASSES_JUMP_THREADING_WORKSPACE_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/analysis/values/evaluator.h"
#include "cfg/graph/cycles.h"
#include "cfg/graph/frequency.h"
#include "cfg/graph/graph.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::jump_threading {

// Why a block must not be copied.
enum class Pin : uint8_t { kNone, kConvergence, kUnclonable, kFixedEdge, kLoopEntry };

// The instructions of a block. Debug info must not sway a budget.
int64_t CountWithoutDebug(const IrView& ir, BlockId block);

// Reuse one object from body to body of one module.
class Workspace {
 public:
  // Analyses a body, which must not change until the next call.
  void Start(const IrView& ir, GpuTarget gpu);

  const IrView& ir() const { return *ir_; }
  const Body& body() const { return ir_->body(); }
  const Graph& graph() const { return graph_; }
  const CycleNest& cycles() const { return cycles_; }
  internal::Evaluator& evaluator() { return *evaluator_; }

  bool IsReachable(BlockId block) const { return cycles_.reachable(block.index()); }
  bool IsInCycle(BlockId block) const { return cycles_.innermost(block.index()) != kNoCycle; }

  // None for a value that is no instruction.
  BlockId BlockOf(ValueId value) const {
    return value.is_inst() ? block_of_[value.inst()] : BlockId();
  }
  bool IsPhi(ValueId value) const {
    return value.is_inst() && body().opcode(value.inst()) == Opcode::kPhi;
  }

  // A shadow phi merges the contents of memory as if it were in `block`. It is in no block.
  void AddShadowPhi(InstId phi, BlockId block);
  bool IsShadow(InstId inst) const { return inst.index() >= real_inst_count_; }

  // Never kLoopEntry, which is a pass's own choice. The first call looks at every instruction.
  Pin PinOf(BlockId block);
  // About how many machine instructions a copy of the block takes, without its terminator.
  uint32_t SizeOf(BlockId block);

  // The estimate of cfg/graph/frequency.h. The first call looks at every instruction.
  double FrequencyOf(BlockId block) { return frequencies().node(block.index()); }
  double FrequencyOf(EdgeId edge) {
    return ProbabilityOf(edge) * FrequencyOf(body().edge(edge).from);
  }
  double ProbabilityOf(EdgeId edge) {
    frequencies();
    return probabilities_[edge];
  }

  // Threading changes the loops of a body but not the odds of its branches. So after a round, which
  // made `threaded` of the body in hand, this keeps any estimate of them for the next.
  void RememberOdds(const Body& threaded);
  void ForgetOdds() { odds_of_.Assign(0); }

  // The toll of a phi is what the branch that was unfolded to make it adds to each run.
  void SetToll(InstId phi, double toll);
  double TollOf(InstId inst) const { return inst.index() < tolls_.size() ? tolls_[inst] : 0; }

  // How much of SizeOf is computed from the state of the latest request alone.
  void SetFoldableIn(BlockId block, uint32_t count);
  uint32_t FoldableIn(BlockId block) const {
    return block.index() < foldable_.size() ? foldable_[block] : 0;
  }

 private:
  // A run of `odds_`.
  struct Odds {
    uint32_t first = 0;
    uint32_t count = 0;
  };

  const Frequencies& frequencies();
  bool IsConvergentCall(InstId call);
  void FindBlocksBeforeConvergence();
  Pin FindPin(BlockId block);

  std::optional<IrView> ir_;
  GpuTarget gpu_ = GpuTarget::kNone;
  std::optional<internal::Evaluator> evaluator_;
  Graph graph_;
  CycleNest cycles_;
  IdMap<InstId, BlockId> block_of_;
  uint32_t real_inst_count_ = 0;
  // For each callee, the attributes of the latest call of it that was not convergent.
  IdMap<GlobalId, std::optional<AttributeListId>> plain_calls_;
  // Each is empty until it is asked about.
  IdMap<BlockId, std::optional<Pin>> pins_;
  IdMap<BlockId, std::optional<uint32_t>> sizes_;
  IdMap<EdgeId, double> probabilities_;
  Frequencies frequencies_;
  std::vector<double> odds_;
  IdMap<InstId, Odds> odds_of_;  // By terminator.
  IdMap<InstId, double> tolls_;
  IdMap<BlockId, uint32_t> foldable_;
};

}  // namespace cfgkit::jump_threading

#endif  // PASSES_JUMP_THREADING_WORKSPACE_H_
