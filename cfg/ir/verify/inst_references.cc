#include "cfg/ir/verify/inst_references.h"

#include <span>

#include "cfg/ir/inst_views.h"
#include "cfg/ir/verify/constants.h"
#include "cfg/ir/verify/inst_features.h"
#include "cfg/ir/verify/references.h"
#include "cfg/ir/verify/variables.h"
#include "cfg/ir/verify/vocabulary.h"

namespace cfgkit::verify {
namespace {

// The callee of `user`, if it has one, is known to exist.
Fault CheckAddressTaken(const IrView& ir, InstId user, const Global& global) {
  if (!HasNoAddress(global) || ir.IsDebug(user)) return {};
  // A bundle may name one, which CheckBundles sees to.
  return Require(IsCall(ir.body().opcode(user)) &&
                     ir.body().immediate_count(user) > CallView::kFixedImmediates,
                 kAddressTaken);
}

Fault CheckInstVocabulary(Context& context, const Body& body, InstId id) {
  const Inst& inst = body.inst(id);
  const bool names_type = inst.opcode == Opcode::kAlloca || inst.opcode == Opcode::kGetElementPtr;
  return CheckPrimitive(context, names_type && body.immediate_count(id) != 0
                                     ? TypeId(body.immediate(id, 0))
                                     : inst.type);
}

}  // namespace

Fault CheckReferences(Context& context, const IrView& ir, const ControlFlowChecker& flow,
                      InstId id) {
  const Body& body = ir.body();
  const Inst& inst = body.inst(id);
  if (inst.type.index() >= ir.types().size()) return "it has no type";
  const std::span<const ValueId> operands = body.operands(id);
  for (const ValueId& operand : operands) {
    if (operand.is_inst() && operand.index() < body.inst_count()) {
      if (!flow.IsPlaced(operand.inst())) return "an operand is in no block";
      if (!body.inst(operand.inst()).has_result()) return "an operand has no result";
    } else if (!Exists(ir, operand)) {
      return "an operand does not exist";
    } else if (operand.is_global() && (&operand != operands.data() || !IsCall(inst.opcode))) {
      if (const Fault fault = CheckAddressTaken(ir, id, ir.module().global(operand.global())))
        return fault;
    }
  }
  if (const Fault fault = CheckLocation(ir, id)) return fault;
  const Feature missing = MissingFeature(inst, AllowedFeatures(ir));
  if (missing != Feature::kAlways) return context.Say({kDialectLacks, InfoOf(missing).name});
  return context.has_every_primitive() ? Fault() : CheckInstVocabulary(context, body, id);
}

Fault CheckLocation(const IrView& ir, InstId id) {
  const LocationId location_id = ir.body().location_of(id);
  if (!location_id) return {};
  const Location& location = ir.body().location(location_id);
  return Require(
      IsNode(ir, location.scope) && (!location.inlined_at || IsNode(ir, location.inlined_at)),
      "the scope of its location is not a node");
}

}  // namespace cfgkit::verify
