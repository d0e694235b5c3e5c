// Proves, in one walk, what the checks on blocks, edges, instructions and dominance would find of a
// usual body. It reports no fault: where it has no proof, those checks run.
//
// It has no typing rules of its own. An instruction gets the full rules unless one of the same
// shape has passed them, in this body or an earlier one.

#ifndef CFG_IR_VERIFY_QUICK_CHECK_H_
#define CFG_IR_VERIFY_QUICK_CHECK_H_

#include <cstdint>
#include <span>
#include <vector>

#include "cfg/ir/ir_view.h"
#include "cfg/ir/verify/context.h"
#include "cfg/ir/verify/control_flow.h"
#include "cfg/ir/verify/dominance_spans.h"
#include "cfg/ir/verify/instructions.h"
#include "cfg/ir/verify/shapes.h"
#include "cfg/ir/verify/usable_values.h"

namespace cfgkit::verify {

// For the bodies of the module that `context` has.
class QuickCheck {
 public:
  QuickCheck(Context& context, ControlFlowChecker& flow, BodyNotes& notes);

  // The body's constants must be sound. After a proof, `flow` knows where each instruction lies,
  // and `notes` is as the full checks leave it, but for the order of its calls.
  bool Proves(const Body& body);

 private:
  using Operands = std::span<const ValueId>;

  // These are false if there is no proof.
  bool WalkBlock(const Body& body, BlockId block);
  bool ProveInner(const Body& body, InstId id);
  bool ProveTerminator(InstId id);
  bool ProveCall(InstId id, const Inst& inst, Operands operands);
  bool ProveGep(InstId id, const Inst& inst, Operands operands);
  bool ProveDebugRecord(InstId id, const Inst& inst, Operands operands);
  bool ProveRest(InstId id);
  bool ProveShape(InstId id, const Shape& shape);
  bool ProveByRules(InstId id, Shape shape);
  bool PassesRules(InstId id, Shape shape);
  bool ProvePhis(BlockId block);
  bool ProveLocations() const;
  bool ProveUnwinding() const;
  bool ProveForwardUser(InstId id);

  // Whether all instructions of its shape pass, but for what the walk checks of each.
  bool ShapeDecides(InstId id);
  // Void unless it is usable here, so that the shape is then one that has never passed.
  TypeId TypeOf(ValueId value) { return values_.TypeAt(value, span_.first); }
  TypeId TypeOfCallee(ValueId callee);
  bool IsUsualCallee(Opcode opcode, ValueId callee, TypeId function_type);
  bool IsUsable(ValueId value) { return TypeOf(value) != kVoidType; }
  bool MayWrap(ValueId value);
  IrView ir() const { return {context_.module(), *body_}; }

  Context& context_;
  ControlFlowChecker& flow_;
  BodyNotes& notes_;
  const TypeTable& types_;
  ShapeCache shapes_;
  UsableValues values_;
  DominanceSpans dominance_;
  IdMap<GlobalId, bool> is_plain_callee_;  // False until it is known. It spares a cache miss.

  const Body* body_ = nullptr;
  TypeId result_type_;
  // Where the walk is.
  BlockId block_;
  Span span_;
  // What waits until every instruction is placed.
  std::vector<BlockId> blocks_with_phis_;
  std::vector<InstId> forward_users_;
  std::vector<BlockId> unwind_targets_;  // One for each invoke.
  size_t edges_to_pads_ = 0;
};

}  // namespace cfgkit::verify

#endif  // CFG_IR_VERIFY_QUICK_CHECK_H_
