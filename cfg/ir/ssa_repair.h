// Puts a body into SSA form again after edits, for all values at once.

#ifndef CFG_IR_SSA_REPAIR_H_
#define CFG_IR_SSA_REPAIR_H_

#include <cstdint>
#include <memory>
#include <span>

#include "absl/status/status.h"
#include "cfg/ir/editor.h"
#include "cfg/ir/ids.h"

namespace cfgkit {

using VariableId = Id<struct VariableTag>;

// Collects variables and copies while a pass edits a body, and then places all phis in one go. Only
// phis that are needed are made, in irreducible graphs too; debug instructions follow values, but
// get poison rather than cause a phi. Beyond one pass over the body, a variable takes near-linear
// time in those blocks where it is live that lie near a write. Reuse one object from function to
// function.
class SsaRepair {
 public:
  SsaRepair();
  ~SsaRepair();

  // Begins work on a body. The editor must live until Run returns.
  void Start(Editor& editor);

  // ---- Variables: values that are assigned in several places ----

  // Until it is written, it holds `initial`: a constant, or else poison. Its phis are named after
  // `namesake`, if that has a name.
  VariableId AddVariable(TypeId type, ValueId initial = {}, InstId namesake = {});
  // Sets what the variable holds as `block` ends. The last call for a block counts. If `value` is
  // the invoke that ends the block, only the normal edge sees it.
  void Write(VariableId variable, BlockId block, ValueId value);
  // These return a stand-in for what the variable holds as a block begins, or along an edge. It may
  // be an operand in that block or a phi input on that edge, or be written; Run replaces it.
  ValueId Read(VariableId variable, BlockId block);
  ValueId Read(VariableId variable, EdgeId edge);
  // Run will replace every use of `inst`, which the caller erases, by `value`.
  void Replace(InstId inst, ValueId value);

  // ---- Copies ----

  // Makes `copy` another definition of `original`, which may itself be a copy. A use of either will
  // get the one that ran last, unless it names one in its own block and is not a phi's.
  void AddCopy(InstId original, InstId copy);

  // Does all of the above. Besides, where a definition no longer dominates a use, it is carried
  // there by phis that get poison on the paths without it. Every block must have its terminator.
  // A stack slot whose lifetime marker would get a phi loses all its markers. Fails, and leaves the
  // body unfinished, only if a value that no phi may hold (phi_rules.h) would need one.
  absl::Status Run();

  // ---- What the last Run did ----

  // The phis that it made, each with its variable and block, in order of variable.
  struct NewPhi {
    InstId phi;
    VariableId variable;
    BlockId block;
  };
  std::span<const NewPhi> new_phis() const;

 private:
  class Worker;
  std::unique_ptr<Worker> worker_;
};

}  // namespace cfgkit

#endif  // CFG_IR_SSA_REPAIR_H_
