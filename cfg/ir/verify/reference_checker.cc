#include "cfg/ir/verify/reference_checker.h"

#include <span>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/inst_features.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/variables.h"
#include "cfg/ir/verify/vocabulary.h"

namespace cfgkit::verify {

ReferenceChecker::ReferenceChecker(Context& context, const IrView& ir,
                                   const ControlFlowChecker& flow, FeatureSet features)
    : context_(context),
      ir_(ir),
      body_(ir.body()),
      flow_(flow),
      features_(features),
      type_count_(ir.types().size()),
      has_every_type_(context.has_every_primitive()) {}

Fault ReferenceChecker::Check(InstId id) const {
  const Inst& inst = body_.inst(id);
  if (inst.type.index() >= type_count_) return "it has no type";
  const std::span<const ValueId> operands = body_.operands(id);
  for (const ValueId& operand : operands) {
    if (operand.is_inst() && operand.index() < body_.inst_count()) {
      if (!flow_.IsPlaced(operand.inst())) return "an operand is in no block";
      if (!body_.inst(operand.inst()).has_result()) return "an operand has no result";
    } else if (!Exists(ir_, operand)) {
      return "an operand does not exist";
    } else if (operand.is_global() && (&operand != operands.data() || !IsCall(inst.opcode))) {
      if (const Fault fault = CheckAddressTaken(id, ir_.module().global(operand.global())))
        return fault;
    }
  }
  if (const LocationId location_id = body_.location_of(id)) {
    const Location& location = body_.location(location_id);
    if (!IsNode(ir_, location.scope) ||
        (location.inlined_at && !IsNode(ir_, location.inlined_at))) {
      return "the scope of its location is not a node";
    }
  }
  const Feature missing = MissingFeature(inst, features_);
  if (missing != Feature::kAlways) return context_.Say({kDialectLacks, InfoOf(missing).name});
  return has_every_type_ ? Fault() : CheckVocabulary(id);
}

// The callee of `user`, if it has one, is known to exist.
Fault ReferenceChecker::CheckAddressTaken(InstId user, const Global& global) const {
  if (!HasNoAddress(global) || ir_.IsDebug(user)) return {};
  // A bundle may name one, which CheckBundles sees to.
  return Require(
      IsCall(body_.opcode(user)) && body_.immediate_count(user) > CallView::kFixedImmediates,
      kAddressTaken);
}

Fault ReferenceChecker::CheckVocabulary(InstId id) const {
  const Inst& inst = body_.inst(id);
  const bool names_type = inst.opcode == Opcode::kAlloca || inst.opcode == Opcode::kGetElementPtr;
  return CheckPrimitive(context_, names_type && body_.immediate_count(id) != 0
                                      ? TypeId(body_.immediate(id, 0))
                                      : inst.type);
}

}  // namespace cfgkit::verify
