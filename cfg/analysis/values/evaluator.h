// Works out values and branches from what is known along one path.

#ifndef CFG_ANALYSIS_VALUES_EVALUATOR_H_
#define CFG_ANALYSIS_VALUES_EVALUATOR_H_

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "cfg/analysis/values/known_value.h"
#include "cfg/ir/ids.h"
#include "cfg/ir/ir_view.h"

namespace cfgkit::internal {

// A truth about the latest result of an instruction, or about an argument.
struct Fact {
  bool operator==(const Fact&) const = default;
  template <typename Hash>
  friend Hash AbslHashValue(Hash hash, const Fact& fact) {
    return Hash::combine(std::move(hash), fact.value, fact.known);
  }

  ValueId value;
  KnownValue known;
};

// The value that the block's br, switch or indirectbr goes by; none for every other terminator.
inline ValueId BranchCondition(const Body& body, BlockId block) {
  const InstId terminator = body.terminator(block);
  const Opcode opcode = body.opcode(terminator);
  const bool branches =
      opcode == Opcode::kBr || opcode == Opcode::kSwitch || opcode == Opcode::kIndirectBr;
  return branches && !body.operands(terminator).empty() ? body.operand(terminator, 0) : ValueId();
}

// Wherever an instruction may be used, none of its operands has run again since it did. So a value
// is worked out on demand, from the facts that hold of its operands at the point of use.
class Evaluator {
 public:
  // How many instructions deep it looks.
  static constexpr int kDepth = 6;

  explicit Evaluator(const IrView& ir);

  // Says that a load yields what `source`, which dominates it, does.
  void SetSource(InstId load, ValueId source) { sources_[load] = source; }

  // What `value` is worked out from. Empty for a phi, and for all that is opaque.
  std::span<const ValueId> Inputs(ValueId value) const;

  // Calls `visit` with `value` and all that it is worked out from, constants aside.
  template <typename Visit>
  void ForEachTerm(ValueId value, const Visit& visit, int depth = kDepth) const {
    if (!value.is_inst() && !value.is_argument()) return;
    visit(value);
    if (depth == 0) return;
    for (ValueId input : Inputs(value)) ForEachTerm(input, visit, depth - 1);
  }

  // The result is a range, if only the full one, whenever the type has ranges: integers of up to 64
  // bits, pointers, floats and doubles.
  KnownValue Evaluate(ValueId value, std::span<const Fact> facts, int depth = kDepth) const;

  // The edge by which `block` must be left, or none.
  EdgeId Decide(BlockId block, std::span<const Fact> facts);

  // Adds what taking an edge proves. A fact about one of `compares` then says what that instruction
  // would yield if it ran now.
  void Learn(EdgeId edge, std::span<const InstId> compares, std::vector<Fact>& facts) const;

 private:
  class Learner;

  uint32_t BitsOf(TypeId type) const;
  KnownValue EvaluateConstant(ValueId value) const;
  KnownValue Compute(InstId id, std::span<const Fact> facts, int depth) const;
  bool MayCompare(Predicate predicate, ValueId operand) const;
  EdgeId DecideSwitch(BlockId block, const KnownValue& known);
  EdgeId DecideIndirect(BlockId block, ValueId address) const;

  IrView ir_;
  bool null_is_zero_;
  absl::flat_hash_map<InstId, ValueId> sources_;
  // The cases of the long switches that have been asked about.
  absl::flat_hash_map<BlockId, absl::flat_hash_map<uint64_t, EdgeId>> cases_;
};

}  // namespace cfgkit::internal

#endif  // CFG_ANALYSIS_VALUES_EVALUATOR_H_
