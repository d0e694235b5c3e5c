// Which values and branches are the same for all the lanes that reach them together.

#ifndef CFG_ANALYSIS_UNIFORMITY_H_
#define CFG_ANALYSIS_UNIFORMITY_H_

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "cfg/analysis/gpu/target.h"
#include "cfg/graph/cycles.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"
#include "cfg/ir/schema/lane_behavior.h"

namespace cfgkit {

struct UniformityOptions {
  // Whose table says where divergence starts. By default, `GpuTargetOf` the module. With kNone,
  // nearly every argument, load and call is divergent.
  std::optional<GpuTarget> target = std::nullopt;
  // Asked before the table about each argument, each instruction with a result, and each terminator
  // with several successors. It answers std::nullopt to leave the matter to the table.
  std::function<std::optional<LaneBehavior>(const IrView&, ValueId)> classify = nullptr;
};

// The last step by which a value or branch came to be divergent.
struct DivergenceCause {
  enum class Kind : uint8_t {
    kNone,       // It is uniform.
    kSource,     // It is not known to be uniform, whatever its operands.
    kOperand,    // `operand` is divergent.
    kJoin,       // It is a phi, or a freeze of one, that tells apart the paths from `branch`.
    kCycleExit,  // `operand` comes from a cycle that `branch` makes lanes leave apart.
    kIrreducibleCycle,  // It is in a cycle that `branch` makes lanes enter at different blocks.
  };

  Kind kind = Kind::kNone;
  ValueId operand = {};
  BlockId branch = {};
};

// The uniformity analysis of LLVM's page "Convergence And Uniformity". What is not known to be
// uniform is divergent. An undefined input of a phi is taken to equal the others, until a `freeze`
// lets each lane choose. A kernel's arguments are uniform if nothing calls it: see
// `SurveyGpuCalls`.
//
// The answers are about the body as it was: a value or block added since is divergent.
class Uniformity {
 public:
  explicit Uniformity(const IrView& ir, const UniformityOptions& options = {});

  // Whether the value is uniform where it is defined. Constants and globals are.
  bool IsUniform(ValueId value) const { return cause(value).kind == DivergenceCause::Kind::kNone; }
  // Whether it is still uniform in `block`: not if lanes left its cycle in different iterations.
  bool IsUniformAt(ValueId value, BlockId block) const;
  // Whether lanes that run the block together all go on to one successor.
  bool IsUniformBranch(BlockId block) const {
    return block.index() < divergent_branches_.size() && !divergent_branches_[block];
  }

  // Also takes the terminator of a divergent branch. Following the terminator of `branch`, or else
  // `operand`, always ends at a source.
  DivergenceCause cause(ValueId value) const;

  // The cycles of the body's `FlowGraph`.
  const CycleNest& cycles() const { return cycles_; }
  // Whether lanes may leave the cycle in different iterations.
  bool HasDivergentExit(Cycle cycle) const { return nearest_divergent_cycle_[cycle] == cycle; }
  // Whether lanes may part and pass different entries of the cycle, which is irreducible. Which of
  // them run a convergent call in it together is then not defined.
  bool HasDivergentEntry(Cycle cycle) const { return divergent_entries_[cycle]; }

 private:
  class Solver;

  // Instructions, then arguments.
  std::vector<DivergenceCause> causes_;
  IdMap<InstId, BlockId> block_of_;
  IdMap<BlockId, bool> divergent_branches_;
  CycleNest cycles_;
  // For each cycle, the smallest with a divergent exit that is it or lies round it.
  std::vector<Cycle> nearest_divergent_cycle_;
  std::vector<bool> divergent_entries_;
};

}  // namespace cfgkit

#endif  // CFG_ANALYSIS_UNIFORMITY_H_
